// The player's commands, from the recording and from the scenario alike.
#ifndef HEEL_AI_COMPANION_COMMANDS_H
#define HEEL_AI_COMPANION_COMMANDS_H

#include "heel/behaviour.h"

typedef enum CommandKind { COMMAND_TURRET, COMMAND_FETCH, COMMAND_KINDS } CommandKind;

typedef struct ScriptedCommand {
    float t;
    int32_t event;
} ScriptedCommand;

typedef struct Commands {
    const HeelValue *events; // The setting.
    ScriptedCommand *script;
    uint32_t script_length;
    bool given[COMMAND_KINDS]; // On this tick, and not yet taken up.
} Commands;

extern const HeelSetting heel_command_settings[];

bool heel_commands_create(Commands *commands, const HeelSetup *setup);

// Fills `given`. A recording's other events are not for the drone.
void heel_commands_listen(Commands *commands, const HeelTick *tick);

#endif
