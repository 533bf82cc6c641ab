#include "heel/base.h"

#include <stdio.h>

int main(void) {
    puts("heel " HEEL_VERSION);
    return 0;
}
