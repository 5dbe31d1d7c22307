/* Runs a script through the C interface. Usage: run SHOP SEED SCRIPT */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tradepost.h"

int main(int count, char **arguments) {
    FILE *script = count == 4 ? fopen(arguments[3], "r") : NULL;
    if (!script) return 2;
    TradepostSource source = {.name = {arguments[1], strlen(arguments[1])}};
    TradepostCatalog *catalog = NULL;
    TradepostShop *shop = NULL;
    TradepostText json;
    static char text[1 << 16];
    TradepostText lines = {text, fread(text, 1, sizeof text, script)};
    int failed = tradepost_catalog_load(&source, &catalog) ||
                 tradepost_shop_new(catalog, strtoull(arguments[2], NULL, 10), 1, &shop) ||
                 tradepost_run(shop, lines, &json);
    if (!failed) fputs(json.data, stdout);
    if (failed) fprintf(stderr, "%s\n", tradepost_message().data);
    tradepost_shop_free(shop);
    tradepost_catalog_free(catalog);
    fclose(script);
    return failed;
}
