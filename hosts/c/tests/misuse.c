/* Every way of calling wrongly ends in a status. Run under valgrind. */

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tradepost.h"

#define TEXT(literal) (TradepostText)TRADEPOST_TEXT(literal)
#define CHECK(test) if (!(test)) { failures++; printf("line %d: %s\n", __LINE__, tradepost_message().data); }
#define GIVES(status, call) CHECK((call) == TRADEPOST_STATUS_##status)

static int failures = 0;
static const TradepostChange *changes;
static size_t count;

/* Calls each function of a shop with otherwise good arguments. */
static void every_call_rejects(TradepostShop *shop) {
    TradepostText text;
    TradepostQuote quote;
    TradepostFrame frame;
    TradepostCommand leave = {.kind = TRADEPOST_COMMAND_KIND_LEAVE};
    const TradepostOffer *offers;
    const TradepostHolding *holdings;
    const TradepostEvent *events;
    int64_t held;
    TradepostStatus all[] = {
        tradepost_plan(shop, &leave, &changes, &count), tradepost_execute(shop, &leave, &changes, &count),
        tradepost_commit(shop), tradepost_decline(shop), tradepost_clear_player(shop),
        tradepost_set_balance(shop, TEXT(""), 1), tradepost_set_count(shop, TEXT("a"), 1),
        tradepost_set_instance(shop, TEXT("{}")), tradepost_remove_instance(shop, 1),
        tradepost_set_var(shop, TEXT("day"), 1), tradepost_set_also_buys(shop, TEXT("a"), TEXT("b"), 1),
        tradepost_held(shop, TEXT(""), &held), tradepost_offers(shop, &offers, &count),
        tradepost_sellable(shop, &holdings, &count), tradepost_quote(shop, 1, TEXT("a"), &quote),
        tradepost_events(shop, &events, &count), tradepost_screen_open(shop, TEXT(""), 0),
        tradepost_screen_close(shop), tradepost_screen_input(shop, &(TradepostIntent){.kind = 1}, 0),
        tradepost_screen_frame(shop, 9, 9, 0, &frame), tradepost_screen_plan(shop, &changes, &count),
        tradepost_save(shop, &text), tradepost_restore(shop, TEXT(""), &text),
        tradepost_run(shop, TEXT("look"), &text), tradepost_shop_free(shop),
    };
    for (size_t at = 0; at < sizeof all / sizeof *all; at++) GIVES(BAD_HANDLE, all[at]);
}

int main(void) {
    TradepostCatalog *catalog;
    TradepostShop *shop, *next;
    TradepostText text;
    TradepostFrame frame;
    CHECK(tradepost_message().length == 0 && tradepost_refusal().data[0] == 0);

    TradepostTable table = {TRADEPOST_TEXT("t.csv"), (const uint8_t *)"id,price,data.length\nrope,6,2.5", 31};
    TradepostSource source = {
        .name = TRADEPOST_TEXT("mine.toml"),
        .text = TRADEPOST_TEXT("format = 1\n[currency.gold]\n[table.t]\nfile = 't.csv'\n[vendor.v.shelf.s]\nitems = ['rope']\nslots = 1\nreroll = 0"),
    };
    GIVES(BAD_FILE, tradepost_catalog_load(&source, &catalog));
    CHECK(strstr(tradepost_message().data, "mine.toml:4"));
    source.table_count = 1;
    GIVES(NULL_POINTER, tradepost_catalog_load(&source, &catalog));
    source.tables = &table;
    GIVES(NULL_POINTER, tradepost_catalog_load(NULL, &catalog));
    GIVES(NULL_POINTER, tradepost_catalog_load(&source, NULL));
    GIVES(OK, tradepost_catalog_load(&source, &catalog));
    GIVES(OK, tradepost_shop_new(catalog, 1, 0, &shop));

    GIVES(BAD_UTF8, tradepost_set_count(shop, TEXT("\xff\xfe"), 1));
    GIVES(NULL_POINTER, tradepost_set_count(shop, (TradepostText){NULL, 3}, 1));
    GIVES(BAD_ARGUMENT, tradepost_set_count(shop, (TradepostText){"rope", SIZE_MAX}, 1));
    GIVES(BAD_ARGUMENT, tradepost_set_count(shop, TEXT("rope"), -1));
    GIVES(BAD_ARGUMENT, tradepost_set_balance(shop, TEXT(""), INT64_MIN));
    GIVES(BAD_ARGUMENT, tradepost_set_balance(shop, TEXT("glod"), 1));
    GIVES(BAD_ARGUMENT, tradepost_set_instance(shop, TEXT("[")));
    GIVES(BAD_SAVE, tradepost_restore(shop, TEXT("{\"tradepost_save\":1,"), &text));
    GIVES(BAD_FILE, tradepost_run(shop, TEXT("by rope"), &text));
    GIVES(EMPTY, tradepost_commit(shop));
    GIVES(BAD_ARGUMENT, tradepost_execute(shop, &(TradepostCommand){.kind = 99}, &changes, &count));
    TradepostCommand endless = {.kind = TRADEPOST_COMMAND_KIND_BASKET, .lines = &endless, .count = 1};
    GIVES(REFUSED, tradepost_execute(shop, &endless, &changes, &count));

    /* A trade whose changes could not be handed over does not happen, nor does a stale one. */
    const TradepostOffer *offers;
    int64_t held;
    GIVES(OK, tradepost_run(shop, TEXT("earn 20\nvisit v"), &text));
    GIVES(OK, tradepost_offers(shop, &offers, &count));
    TradepostCommand buy = {.kind = TRADEPOST_COMMAND_KIND_BUY_OFFER, .number = offers[0].number, .quantity = 1};
    GIVES(NULL_POINTER, tradepost_execute(shop, &buy, NULL, &count));
    GIVES(OK, tradepost_plan(shop, &buy, &changes, &count));
    GIVES(OK, tradepost_run(shop, TEXT("reroll s"), &text));
    GIVES(REFUSED, tradepost_commit(shop));
    GIVES(REFUSED, tradepost_execute(shop, &buy, &changes, &count));
    CHECK(strcmp(tradepost_refusal().data, "offer_gone") == 0 && strcmp(offers[0].item.data, "rope") == 0);
    CHECK(tradepost_held(shop, TEXT("gold"), &held) == TRADEPOST_STATUS_OK && held == 20);

    TradepostItem item;
    TradepostQuote quote;
    CHECK(tradepost_item(shop, TEXT("rope"), TEXT("en"), &item) == TRADEPOST_STATUS_OK && item.lowest_price == 6);
    CHECK(item.column_count == 1 && !strcmp(item.columns[0].name.data, "length") && !strcmp(item.columns[0].value.data, "2.5"));
    GIVES(BAD_ARGUMENT, tradepost_item(shop, TEXT("roep"), TEXT("en"), &item));
    GIVES(BAD_ARGUMENT, tradepost_held(shop, TEXT("roep"), &held));
    GIVES(BAD_ARGUMENT, tradepost_quote(shop, TRADEPOST_SIDE_ASK, TEXT("roep"), &quote));

    /* In JSON a refusal is an answer, and a slip is a failure. */
    GIVES(OK, tradepost_call(shop, TEXT("{\"execute\": {\"command\": \"sell\", \"item\": \"rope\"}}"), &text));
    CHECK(strcmp(text.data, "{\"refused\":\"not_held\",\"changes\":[],\"events\":[]}") == 0);
    GIVES(BAD_ARGUMENT, tradepost_call(shop, TEXT("{\"why\": {\"item\": \"roep\"}}"), &text));
    CHECK(strstr(tradepost_message().data, "did you mean `rope`?"));
    GIVES(BAD_ARGUMENT, tradepost_call(shop, TEXT("{"), &text));
    GIVES(NULL_POINTER, tradepost_call(shop, TEXT("{\"look\": {}}"), NULL));
    GIVES(BAD_HANDLE, tradepost_call(NULL, TEXT("{\"look\": {}}"), &text));

    GIVES(BAD_ARGUMENT, tradepost_screen_frame(shop, 100, 100, 0, &frame));
    GIVES(BAD_ARGUMENT, tradepost_screen_open(shop, TEXT(""), UINT32_MAX));
    GIVES(OK, tradepost_screen_open(shop, TEXT("{\"text_size\": 255}"), 1));
    GIVES(BAD_ARGUMENT, tradepost_screen_frame(shop, NAN, 100, 0, &frame));
    GIVES(BAD_ARGUMENT, tradepost_screen_frame(shop, 100, 100, INFINITY, &frame));
    GIVES(BAD_ARGUMENT, tradepost_screen_input(shop, &(TradepostIntent){.kind = 1, .x = NAN}, 0));
    GIVES(OK, tradepost_screen_frame(shop, 1, 65536, -1e14, &frame));
    GIVES(OK, tradepost_screen_frame(shop, 65536, 1, 1e14, &frame));

    every_call_rejects(NULL);
    every_call_rejects((TradepostShop *)catalog);
    every_call_rejects((TradepostShop *)&frame);
    GIVES(OK, tradepost_shop_free(shop));
    GIVES(OK, tradepost_shop_new(catalog, 1, 0, &next));
    every_call_rejects(shop);
    GIVES(BAD_HANDLE, tradepost_catalog_free((TradepostCatalog *)next));
    GIVES(OK, tradepost_catalog_free(catalog));
    GIVES(BAD_HANDLE, tradepost_catalog_free(catalog));
    GIVES(OK, tradepost_save(next, &text));
    GIVES(OK, tradepost_shop_free(next));
    return failures;
}
