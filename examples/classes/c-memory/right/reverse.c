#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int n;
  scanf("%d", &n);
  int *values = calloc(n, sizeof(int));
  for (int i = n - 1; i >= 0; i--) scanf("%d", &values[i]);
  for (int i = 0; i < n; i++) printf("%d\n", values[i]);
  free(values);
  return 0;
}
