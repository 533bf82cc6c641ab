#include "cli/arguments.h"

const char *argument_text(const Arguments *arguments, const Option *option) {
    for (size_t i = arguments->count; i > 0; i--) {
        if (arguments->items[i - 1].option == option) {
            return arguments->items[i - 1].value;
        }
    }
    return NULL;
}

Strings argument_list(const Arguments *arguments, const Option *option) {
    Strings values = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        if (arguments->items[i].option == option) {
            ARRAY_PUSH(&values, copy_text(arguments->items[i].value));
        }
    }
    return values;
}
