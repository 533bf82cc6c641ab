// Chooses the widest form of a formation that the way has room for.
#ifndef HEEL_AI_FORMATION_ADAPT_H
#define HEEL_AI_FORMATION_ADAPT_H

#include "ai/formation/lead.h"

typedef enum Form { FORM_LINE, FORM_NARROW, FORM_FULL, FORMS } Form;

typedef struct AdaptRule {
    bool adapt;
    float look_ahead, reform_margin, reform_after;
} AdaptRule;

typedef struct Adapter {
    Layout layouts[FORMS]; // Without `adapt`, only the full one.
    Form form;
    uint32_t clear_ticks; // For which a wider form has fitted.
} Adapter;

extern const HeelSetting heel_adapt_settings[];

bool heel_adapter_create(Adapter *adapter, const AdaptRule *rule, const Layout *full,
                         const HeelSetup *setup);

// How far ahead of the parent it reads the way.
float heel_adapter_foresight(const Adapter *adapter, const AdaptRule *rule);

// Call once a tick. With `guess_ahead`, the parent is taken to walk straight on from the end of
// the spine.
void heel_adapter_choose(Adapter *adapter, const AdaptRule *rule, const HeelTick *tick, Lead *lead,
                         bool guess_ahead);

#endif
