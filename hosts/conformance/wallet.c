/* Plays the cases of cases.rs, from standard input, with a wallet of its own. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tradepost.h"

#define IS(a, b) (strcmp(a, b) == 0)
#define EACH(it) for (Entry *it = wallet; it < wallet + entries; it++)

/* A currency, a stack or an instance. */
typedef struct { char id[32], record[2048]; TradepostChangeKind kind; long long count; } Entry;

static Entry wallet[256];
static size_t entries;
static TradepostShop *shop;
static char line[1 << 16], answer[1 << 16];

static TradepostText text(const char *it) { return (TradepostText){it, strlen(it)}; }

static void add(TradepostChangeKind kind, const char *id, long long count, const char *record) {
    Entry *it = wallet;
    while (it < wallet + entries && !IS(it->id, id)) it++;
    if (it == wallet + entries) wallet[entries++] = (Entry){.kind = kind};
    snprintf(it->id, sizeof it->id, "%s", id);
    snprintf(it->record, sizeof it->record, "%s", record);
    it->count += count;
}

static void report(void) {
    const char *openings[] = {"{\"money\":{", "},\"items\":{", "},\"instances\":["};
    char *end = answer;
    for (unsigned kind = 1; kind <= 3; kind++) {
        const char *comma = "";
        end += sprintf(end, "%s", openings[kind - 1]);
        EACH(it) if (it->kind == kind && it->count != 0) {
            end += kind == 3 ? sprintf(end, "%s%s", comma, it->record) : sprintf(end, "%s\"%s\":%lld", comma, it->id, it->count);
            comma = ",";
        }
    }
    sprintf(end, "]}");
}

static TradepostStatus trade(const char *fault, long number, const char *json) {
    TradepostPrompt prompt;
    sprintf(answer, "{\"id\":%ld,\"item\":\"twin\"}", number);
    if (IS(fault, "twin")) return tradepost_set_instance(shop, text(answer));
    TradepostCommand command = {.kind = TRADEPOST_COMMAND_KIND_JSON, .id = text(json)};
    TradepostStatus status = tradepost_plan(shop, &command, &prompt.changes, &prompt.change_count);
    answer[0] = 0;
    while (!status && !(status = tradepost_settle(shop, text(answer), &prompt)) && prompt.kind != TRADEPOST_PROMPT_KIND_DONE) {
        strcpy(answer, prompt.kind == TRADEPOST_PROMPT_KIND_APPLY ? "null" : IS(fault, "full") ? "false" : "true");
        if (prompt.kind == TRADEPOST_PROMPT_KIND_REPORT) report();
        for (size_t at = 0; prompt.kind == TRADEPOST_PROMPT_KIND_APPLY && at < prompt.change_count; at++) {
            TradepostChange it = prompt.changes[at];
            char copy[32];
            sprintf(copy, "@%llu", (unsigned long long)it.instance);
            if (IS(fault, "none") || number-- != 0) {
                add(it.instance ? TRADEPOST_CHANGE_KIND_STORE : it.kind, it.instance ? copy : it.id.data, it.amount, it.record.data);
            } else if (IS(fault, "throws")) {
                strcpy(answer, "the bag is locked");
                break;
            }
        }
    }
    return status;
}

static int holds(const char *expected) {
    size_t length = 0;
    char padded[4096], each[64];
    snprintf(padded, sizeof padded, " %s ", expected ? expected : "");
    EACH(it) if (it->count != 0) {
        length += (size_t)sprintf(each, " %s=%lld ", it->id, it->count) - 1;
        if (!strstr(padded, each)) return 0;
    }
    return length == (expected ? strlen(expected) + 1 : 0);
}

static int passes(char **field) {
    TradepostCatalog *catalog;
    TradepostText save;
    if (IS(field[0], "shop")) {
        entries = 0;
        tradepost_shop_free(shop);
        return !tradepost_catalog_load(&(TradepostSource){.name = text(field[1])}, &catalog) &&
               !tradepost_shop_new(catalog, strtoull(field[2], NULL, 10), 0, &shop) && !tradepost_catalog_free(catalog);
    }
    if (IS(field[0], "set")) return !tradepost_set_var(shop, text(field[1]), (int64_t)(atof(field[2]) * 1e6 + 0.5));
    if (IS(field[0], "allow")) return !tradepost_set_also_buys(shop, text(field[1]), text(field[2]), 1);
    if (IS(field[0], "save")) return !tradepost_save(shop, &save) && IS(save.data, field[1]);
    if (IS(field[0], "try")) {
        TradepostStatus status = trade(field[1], atol(field[2]), field[3]);
        const char *result = !status ? "ok" : status == TRADEPOST_STATUS_REFUSED ? tradepost_refusal().data : "error";
        return IS(result, field[4]) && holds(field[5]);
    }
    if (IS(field[0], "copy")) {
        add(TRADEPOST_CHANGE_KIND_STORE, field[1], 1, field[2]);
        return !tradepost_set_instance(shop, text(field[2]));
    }
    int is_money = IS(field[0], "money");
    add(is_money ? TRADEPOST_CHANGE_KIND_MONEY : TRADEPOST_CHANGE_KIND_ITEMS, field[1], atoll(field[2]), "");
    return !(is_money ? tradepost_set_balance : tradepost_set_count)(shop, text(field[1]), atoll(field[2]));
}

int main(void) {
    int number = 0;
    while (fgets(line, sizeof line, stdin)) {
        char *field[6];
        for (int at = 0; at < 6; at++) field[at] = strtok(at ? NULL : line, "\t\n");
        number++;
        if (!passes(field)) return fprintf(stderr, "case line %d fails: %s\n", number, tradepost_message().data), 1;
    }
    return tradepost_shop_free(shop) != TRADEPOST_STATUS_OK;
}
