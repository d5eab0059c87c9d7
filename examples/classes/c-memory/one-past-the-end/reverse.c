#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int size;
  scanf("%d", &size);
  int *list = malloc(size * sizeof(int));
  for (int i = 1; i <= size; i++) scanf("%d", &list[i]);
  for (int i = size; i >= 1; i--) printf("%d\n", list[i]);
  free(list);
  return 0;
}
