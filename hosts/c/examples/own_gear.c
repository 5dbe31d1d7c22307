/* A game hands over a sword that it made itself, and has the bundled forge repair it. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tradepost.h"

#define TEXT(literal) (TradepostText)TRADEPOST_TEXT(literal)

static void must(TradepostStatus status) {
    if (status != TRADEPOST_STATUS_OK) {
        fprintf(stderr, "%s\n", tradepost_message().data);
        exit(1);
    }
}

int main(void) {
    TradepostCatalog *catalog;
    TradepostShop *shop;
    const TradepostChange *changes;
    size_t count;
    must(tradepost_catalog_load(&(TradepostSource){.name = TRADEPOST_TEXT("forge")}, &catalog));
    must(tradepost_shop_new(catalog, 7, 0, &shop));
    must(tradepost_set_balance(shop, TEXT("gold"), 100));
    TradepostCommand visit = {.kind = TRADEPOST_COMMAND_KIND_VISIT, .id = TRADEPOST_TEXT("smith")};
    must(tradepost_execute(shop, &visit, &changes, &count));

    must(tradepost_set_instance(shop, TEXT(
        "{\"id\": 7001, \"item\": \"sword\", \"traits\": [{\"name\": \"durability\", \"value\": 0.75}],"
        " \"on_roster\": true, \"data\": {\"name\": \"Biter\"}}")));
    TradepostCommand repair = {.kind = TRADEPOST_COMMAND_KIND_JSON,
        .id = TRADEPOST_TEXT("{\"command\": \"service\", \"service\": \"repair\", \"instance\": 7001}")};
    must(tradepost_execute(shop, &repair, &changes, &count));

    int64_t paid = 0;
    int is_mended = 0;
    for (size_t at = 0; at < count; at++) {
        const char *record = changes[at].record.data;
        if (changes[at].kind == TRADEPOST_CHANGE_KIND_MONEY) paid -= changes[at].amount;
        if (changes[at].kind != TRADEPOST_CHANGE_KIND_STORE) continue;
        printf("%s\n", record);
        is_mended = changes[at].instance == 7001 && strstr(record, "\"value\":10") && strstr(record, "Biter");
    }

    must(tradepost_shop_free(shop));
    must(tradepost_catalog_free(catalog));
    return !(paid == 37 && is_mended);
}
