#include "report/json.h"

#include "io/number.h"
#include "support/json_memory.h"

#include <inttypes.h>
#include <stdlib.h>

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_append_flat(cJSON *array, cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    if (!text) {
        out_of_memory();
    }
    cJSON_AddItemToArray(array, cJSON_CreateRaw(text));
    cJSON_free(text);
    cJSON_Delete(object);
}

void json_add_number(cJSON *object, const char *key, double value) {
    Text digits = {0};
    text_add_double(&digits, value);
    cJSON_AddRawToObject(object, key, digits.bytes);
    text_free(&digits);
}

void json_add_reading(cJSON *object, const char *key, Reading reading) {
    if (reading.known) {
        json_add_number(object, key, reading.value);
    } else {
        cJSON_AddNullToObject(object, key);
    }
}

void json_add_count(cJSON *object, const char *key, uint64_t count) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, count);
    cJSON_AddRawToObject(object, key, digits);
}

void json_add_position(cJSON *object, const char *key, Space space, HeelVec3 position) {
    double converted[3];
    space_from_heel(space, position, converted);
    Text list = {0};
    for (int axis = 0; axis < 3; axis++) {
        text_add(&list, axis == 0 ? "[" : ", ");
        text_add_float(&list, (float)converted[axis]);
    }
    text_add(&list, "]");
    cJSON_AddRawToObject(object, key, list.bytes);
    text_free(&list);
}

void json_add_work(cJSON *object, const HeelWork *work) {
    cJSON *counts = cJSON_AddObjectToObject(object, "work");
    for (int kind = 0; kind < HEEL_WORK_KINDS; kind++) {
        json_add_count(counts, heel_work_name((HeelWorkKind)kind), work->counts[kind]);
    }
}

void json_add_hash(cJSON *object, const char *key, uint64_t hash) {
    char digits[24];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    cJSON_AddStringToObject(object, key, digits);
}

static void fill_result(cJSON *object, const Result *result) {
    const Summary *summary = &result->summary;
    cJSON_AddStringToObject(object, "scenario", result->scenario->name);
    cJSON_AddStringToObject(object, "behaviour", result->behaviour->name);
    cJSON_AddStringToObject(object, "type", result->behaviour->type->name);
    json_add_count(object, "cases", summary->cases);
    json_add_count(object, "ticks", summary->ticks);
    json_add_hash(object, "hash", summary->hash);
    cJSON *metrics = cJSON_AddObjectToObject(object, "metrics");
    for (uint32_t i = 0; i < result->metrics.count; i++) {
        json_add_reading(metrics, result->metrics.metrics[i]->name,
                         metric_reading(&result->metrics, summary->tallies, i));
    }
    json_add_work(object, &summary->work);
}

cJSON *json_of_results(const Results *results) {
    json_use_our_memory();
    cJSON *document = cJSON_CreateObject();
    json_add_count(document, "version", RESULTS_VERSION);
    json_add_count(document, "cases", results_case_count(results));
    json_add_hash(document, "hash", results_hash(results));
    cJSON *list = cJSON_AddArrayToObject(document, "results");
    for (size_t i = 0; i < results->count; i++) {
        fill_result(json_append_object(list), &results->items[i]);
    }
    return document;
}

cJSON *json_result_at(const cJSON *document, size_t index) {
    return cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(document, "results"), (int)index);
}

void json_write(FILE *out, const cJSON *document) {
    char *text = cJSON_Print(document);
    if (!text) {
        out_of_memory();
    }
    fprintf(out, "%s\n", text);
    cJSON_free(text);
}
