#include "report/verdict.h"

#include "report/terminal.h"

#include <inttypes.h>

#define INDENT "      "

const char *cause_name(uint32_t inputs, uint32_t index) {
    static const char *const names[CAUSE_COUNT] = {"level", "navmesh", "settings", "recording",
                                                   "behaviour"};
    uint32_t causes = inputs != 0 ? inputs : 1u << (CAUSE_COUNT - 1);
    return (causes >> index) & 1 ? names[index] : NULL;
}

static Figure causes_of(uint32_t inputs) {
    Text text = {0};
    for (uint32_t i = 0; i < CAUSE_COUNT; i++) {
        const char *name = cause_name(inputs, i);
        if (name) {
            text_printf(&text, "%s%s", text.length > 0 ? ", " : "", name);
        }
    }
    Figure figure;
    snprintf(figure.text, sizeof figure.text, inputs != 0 ? "input (%s)" : "%s", text.bytes);
    text_free(&text);
    return figure;
}

static void print_change(FILE *out, const Result *result, const CaseChange *change) {
    Text line = {0};
    text_printf(&line, INDENT "  %s/%s/%s: ", result->scenario->name, result->behaviour->name,
                change->id);
    if (change->kind != CASE_CHANGED) {
        text_add(&line, change->kind == CASE_NEW ? "new, missing from the golden"
                                                 : "extra in the golden, no longer run");
    } else if (change->output_changed) {
        text_printf(&line, "%s changed; first differs in ticks %u to %u",
                    causes_of(change->inputs).text, change->first_tick, change->last_tick);
    } else {
        text_printf(&line, "%s changed; same output", causes_of(change->inputs).text);
    }
    print_line(out, "%s", line.bytes);
    text_free(&line);
}

static void print_changes(FILE *out, const Verdict *verdict, size_t most_cases) {
    const size_t *counts = verdict->change_counts;
    Text line = {0};
    size_t total = verdict->result->cases.count;
    text_printf(&line, INDENT "%zu of %zu case%s changed", counts[CASE_CHANGED], total,
                plural(total));
    if (counts[CASE_NEW] + counts[CASE_GONE] > 0) {
        text_printf(&line, ", %zu new, %zu gone", counts[CASE_NEW], counts[CASE_GONE]);
    }
    print_line(out, "%s", line.bytes);
    text_free(&line);
    for (size_t i = 0; i < verdict->changes.count && i < most_cases; i++) {
        print_change(out, verdict->result, &verdict->changes.items[i]);
    }
    if (verdict->changes.count > most_cases) {
        print_line(out, INDENT "  and %zu more; --show N names more, and --json all",
                   verdict->changes.count - most_cases);
    }
}

static void print_move(FILE *out, const Result *result, const MetricMove *move) {
    const HeelMetric *metric = result->metrics.metrics[move->metric];
    Text line = {0};
    text_printf(&line, INDENT "%s: %s -> %s", metric->name,
                figure_of_metric(metric, move->before).text,
                figure_of_metric(metric, move->after).text);
    if (move->before.known && move->after.known) {
        double step = move->after.value - move->before.value;
        bool worse = (step > 0) == (metric->better == HEEL_LOWER_IS_BETTER);
        const char *judgement = worse ? ", worse" : ", better";
        bool is_rate = metric->kind == HEEL_METRIC_RATE;
        text_printf(&line, " (%s%s%s%s)", step > 0 ? "+" : "",
                    figure_of(is_rate ? 100 * step : step).text, is_rate ? " points" : "",
                    metric->better == HEEL_NEITHER_IS_BETTER ? "" : judgement);
    }
    if (move->fails) {
        text_printf(&line, ", beyond its margin of %g", move->margin);
    }
    print_line(out, "%s", line.bytes);
    text_free(&line);
}

void verdict_print_differences(FILE *out, const Verdict *verdict, size_t most_cases) {
    if (verdict->inputs != 0) {
        print_line(out, INDENT "%s changed since the golden was accepted",
                   causes_of(verdict->inputs).text);
    }
    if (verdict->inputs != 0 || verdict->changes.count > 0) {
        print_changes(out, verdict, most_cases);
    } else if (verdict->moves.count > 0) {
        print_line(out, INDENT "the hashes match, but the golden has other metrics");
    }
    for (size_t i = 0; i < verdict->moves.count; i++) {
        print_move(out, verdict->result, &verdict->moves.items[i]);
    }
}

void verdict_print_limits(FILE *out, const Verdict *verdict) {
    for (size_t i = 0; i < verdict->broken_limits.count; i++) {
        const Limit *limit = verdict->broken_limits.items[i].limit;
        Reading reading = verdict->broken_limits.items[i].reading;
        const char *name = verdict->result->metrics.metrics[limit->metric]->name;
        if (!reading.known) {
            print_line(out, INDENT "limit: %s is null, as there was nothing to count", name);
        } else if (limit->has_max && reading.value > limit->max) {
            print_line(out, INDENT "limit: %s is %g, above its max of %g", name, reading.value,
                       limit->max);
        } else {
            print_line(out, INDENT "limit: %s is %g, below its min of %g", name, reading.value,
                       limit->min);
        }
    }
}

static void print_verdict(FILE *out, const Verdict *verdict, size_t most_cases) {
    const Result *result = verdict->result;
    print_line(out, "%-6s%s/%s (%zu case%s)", verdict->passed ? "ok" : "FAIL",
               result->scenario->name, result->behaviour->name, result->cases.count,
               plural(result->cases.count));
    if (verdict->unbaked) {
        print_line(
            out, INDENT "the baked file %s is %s; run heel bake or heel accept, and commit it",
            result->scenario->baked_path, result->baked == BAKED_ABSENT ? "absent" : "stale");
    }
    if (verdict->state == GOLDEN_MISSING) {
        print_line(out, INDENT "missing golden: %s", verdict->path);
    } else if (verdict->state == GOLDEN_UNREADABLE) {
        print_line(out, INDENT "unreadable golden: %s", verdict->problem);
    }
    verdict_print_differences(out, verdict, most_cases);
    verdict_print_limits(out, verdict);
}

void verdicts_print(FILE *out, const Verdicts *verdicts, const Strings *extra_goldens,
                    size_t most_cases) {
    uint64_t cases = 0;
    bool accept_would_help = extra_goldens->count > 0;
    for (size_t i = 0; i < verdicts->count; i++) {
        const Verdict *verdict = &verdicts->items[i];
        print_verdict(out, verdict, most_cases);
        cases += verdict->result->cases.count;
        accept_would_help |= !verdict->passed && verdict_differs(verdict);
    }
    for (size_t i = 0; i < extra_goldens->count; i++) {
        print_line(out, "FAIL  extra golden, which nothing here writes: %s",
                   extra_goldens->items[i]);
    }
    size_t failed = verdicts_failed(verdicts);
    if (failed + extra_goldens->count == 0) {
        print_line(out, "Passed: %" PRIu64 " case%s.", cases, plural(cases));
        return;
    }
    print_line(out, "Failed: %zu of %zu check%s.", failed + extra_goldens->count,
               verdicts->count + extra_goldens->count,
               plural(verdicts->count + extra_goldens->count));
    if (accept_would_help) {
        print_line(out, "If that is intended, run heel accept%s with the same arguments.",
                   extra_goldens->count > 0 ? " --prune" : "");
    }
}
