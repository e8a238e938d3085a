// Embeds the application manifest in a Windows tool, as the program's only resource. The file is
// in assembly because a resource compiler takes longer to build than all the tools.

#define RT_MANIFEST 24
#define CREATEPROCESS_MANIFEST_RESOURCE_ID 1
#define US_ENGLISH 0x409
#define SUBDIRECTORY 0x80000000

// A 24-byte resource directory with one numbered entry, which leads to an offset in the section.
.macro directory id, target
  .long 0, 0, 0
  .short 0, 1
  .long \id, \target
.endm

  .section .rsrc, "dr"
  .balign 4
  directory RT_MANIFEST, (SUBDIRECTORY+24)
  directory CREATEPROCESS_MANIFEST_RESOURCE_ID, (SUBDIRECTORY+48)
  directory US_ENGLISH, 72
  .rva manifest
  .long manifest_end - manifest, 0, 0

manifest:
  .ascii "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n"
  .ascii "<assembly xmlns='urn:schemas-microsoft-com:asm.v1' manifestVersion='1.0'>\n"

  // Without a stated level, Windows redirects a 32-bit program's writes in Program Files to a
  // folder of the user's, and reports success.
  .ascii "  <trustInfo xmlns='urn:schemas-microsoft-com:asm.v3'>\n"
  .ascii "    <security>\n"
  .ascii "      <requestedPrivileges>\n"
  .ascii "        <requestedExecutionLevel level='asInvoker' uiAccess='false'/>\n"
  .ascii "      </requestedPrivileges>\n"
  .ascii "    </security>\n"
  .ascii "  </trustInfo>\n"

  // Windows 10 and 11. Without this, a driver that asks for the version is told Windows 8.
  .ascii "  <compatibility xmlns='urn:schemas-microsoft-com:compatibility.v1'>\n"
  .ascii "    <application>\n"
  .ascii "      <supportedOS Id='{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}'/>\n"
  .ascii "    </application>\n"
  .ascii "  </compatibility>\n"

  .ascii "  <application xmlns='urn:schemas-microsoft-com:asm.v3'>\n"
  .ascii "    <windowsSettings>\n"
  .ascii "      <longPathAware xmlns='http://schemas.microsoft.com/SMI/2016/WindowsSettings'>true</longPathAware>\n"
#ifdef SWITCHYARD_UTF8_CODE_PAGE
  .ascii "      <activeCodePage xmlns='http://schemas.microsoft.com/SMI/2019/WindowsSettings'>UTF-8</activeCodePage>\n"
#endif
  .ascii "    </windowsSettings>\n"
  .ascii "  </application>\n"
  .ascii "</assembly>\n"
manifest_end:
