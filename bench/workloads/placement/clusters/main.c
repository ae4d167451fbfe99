/* The same work as the kmeans workload. */
#include "../../extra/kmeans/main.c"
