#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int count;
  if (scanf("%d", &count) != 1) return 1;
  // TODO: read the numbers into memory from malloc, print them in reverse, and free the memory.
  return 0;
}
