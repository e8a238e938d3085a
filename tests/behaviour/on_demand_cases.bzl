"""A googletest filter for the cases that run again, starting on demand from a platform cache."""

# The excluded cases, which include the guard's, count the runs of a program or make their own
# platform caches.
ON_DEMAND_CASES = "-*Guard*:OnDemand.*:Dependency.*"
