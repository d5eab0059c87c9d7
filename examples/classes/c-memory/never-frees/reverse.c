#include <stdio.h>
#include <stdlib.h>

struct node {
  int value;
  struct node *next;
};

int main(void) {
  int count;
  scanf("%d", &count);
  struct node *top = NULL;
  for (int i = 0; i < count; i++) {
    struct node *added = malloc(sizeof *added);
    scanf("%d", &added->value);
    added->next = top;
    top = added;
  }
  for (; top != NULL; top = top->next) printf("%d\n", top->value);
  return 0;
}
