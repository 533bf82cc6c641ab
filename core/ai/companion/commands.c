#include "ai/companion/commands.h"

#include <string.h>

static const char *const command_names[] = {"turret", "fetch", NULL};

static const HeelSetting event_settings[] = {
    HEEL_NUMBER(ScriptedCommand, t, "s", 0, 1000000, 0, "From the trajectory's start. Required."),
    HEEL_CHOICE(ScriptedCommand, event, command_names, COMMAND_TURRET, "The command. Required."),
    HEEL_SETTINGS_END,
};

const HeelSetting heel_command_settings[] = {
    HEEL_GROUPS(Commands, events, event_settings,
                "Commands given in every case, as well as those in the recording."),
    HEEL_SETTINGS_END,
};

bool heel_commands_create(Commands *commands, const HeelSetup *setup) {
    commands->script_length = commands->events ? commands->events->count : 0;
    if (commands->script_length == 0) {
        return true;
    }
    commands->script = setup->allocate(setup, commands->script_length, sizeof *commands->script);
    for (uint32_t i = 0; commands->script && i < commands->script_length; i++) {
        const HeelValue *event = &commands->events->items[i];
        if (event->count != 2) {
            return setup->refuse(setup, event, "each of \"events\" needs \"t\" and \"event\"");
        }
        setup->read_values(event_settings, event, &commands->script[i]);
    }
    return commands->script != NULL;
}

// It goes to the first tick at or after its time, allowing for that time's rounding.
static bool is_due(const ScriptedCommand *command, const HeelTick *tick) {
    double ticks = (double)command->t * (double)tick->rate * (1 - 1e-7);
    return ticks <= tick->index && ticks > (double)tick->index - 1;
}

void heel_commands_listen(Commands *commands, const HeelTick *tick) {
    for (uint32_t kind = 0; kind < COMMAND_KINDS; kind++) {
        commands->given[kind] = false;
        for (uint32_t i = 0; i < tick->event_count; i++) {
            commands->given[kind] |= strcmp(tick->events[i], command_names[kind]) == 0;
        }
    }
    for (uint32_t i = 0; i < commands->script_length; i++) {
        commands->given[commands->script[i].event] |= is_due(&commands->script[i], tick);
    }
}
