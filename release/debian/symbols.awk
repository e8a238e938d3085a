# Turns the loader's version script into the Debian package's symbols file: see deb-symbols(5).
#
# dpkg-shlibdeps reads that file to give a program its dependencies. Each OpenCL loader in Debian
# provides a virtual package for each version of OpenCL that it exports. So a program depends on the
# virtual package of each version that it calls, and installs beside any loader that is new enough.

BEGIN {
  print "libOpenCL.so.1 ocl-icd-libopencl1 | libopencl1"
  # The releases of ocl-icd that first had each version's functions, as its own symbols file says.
  first_ocl_icd["1.2"] = "1.0"
  first_ocl_icd["2.0"] = "2.2.0"
  first_ocl_icd["2.1"] = "2.2.8"
  first_ocl_icd["2.2"] = "2.2.12"
  first_ocl_icd["3.0"] = "2.2.13"
}

# A line such as "OPENCL_2.0 {" starts the functions of one version.
/^OPENCL_/ {
  node = $1
  version = substr(node, length("OPENCL_") + 1)
  if (version == "1.0" || version == "1.1") {
    # Every loader has these functions, so the first line's dependency is enough.
    dependency = "0"
  } else {
    real = version in first_ocl_icd ? "ocl-icd-libopencl1 (>= " first_ocl_icd[version] ")" : "switchyard"
    print "| " real " | libopencl-" version "-1"
    dependency = "0 " ++alternatives
  }
  symbols = symbols " " node "@" node " " dependency "\n"
}

/^ +cl[A-Za-z0-9]+;$/ {
  sub(/;/, "", $1)
  symbols = symbols " " $1 "@" node " " dependency "\n"
}

END { printf "%s", symbols }
