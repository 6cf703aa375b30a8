#include "engine/saves/store.h"

void
save_store_inherit(SaveStore *store, SaveStore *former)
{
  Buffer contents = {0};
  if (store->read(store, &contents, NULL) && contents.size == 0 &&
      former->read(former, &contents, NULL) && contents.size > 0)
    store->write(store, &contents, NULL);
  buffer_free(&contents);
}
