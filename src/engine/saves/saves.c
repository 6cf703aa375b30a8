/* The program sees a shelf of its own, which rewinds with the game. The host's store gets only the
 * values that were stored in frames played for real, merged into what it holds at that moment. So
 * neither a rewind nor a second copy of the game takes anything away. What another copy stores is
 * input: it reaches the shelf between two frames, and is recorded and replayed. */
#include "engine/saves/saves.h"

#include "base/i18n.h"
#include "engine/input/part.h"
#include "engine/saves/shelf.h"
#include "engine/saves/store.h"
#include "lang/vm/native.h"

/* A game may STORE in every frame, and a disk should not be synced that often. */
enum { FRAMES_BETWEEN_WRITES = 30 };

typedef struct {
  Engine *engine;        /* NULL until the store has been read */
  Buffer first;          /* the shelf as it was then, for a rewind to before that */
  Shelf seen;            /* what STORED gives */
  Shelf pending;         /* not yet in the store */
  Shelf known;           /* what the store holds, as far as this copy has read or written it */
  Shelf foreign;         /* what other copies have stored, and this one has not since */
  bool may_lack_foreign; /* `seen` may, after another copy's write or a rewind */
  int wait;              /* frames until the next write */
  bool has_warned;
} Saves;

/* Says it once, however often the trouble comes back. Gives false. */
static bool
warn(Saves *saves, const char *format, const char *cause)
{
  if (!saves->has_warned)
    engine_warn(saves->engine, format, engine_options(saves->engine)->saves->place, cause);
  saves->has_warned = true;
  return false;
}

static bool
deal_with_damage(Saves *saves, SaveStore *store)
{
  Problem problem;
  if (!store->set_aside)
    return false;
  if (!store->set_aside(store, &problem))
    return warn(saves, _("the saved game in “%s” is damaged, and cannot be moved aside: %s"),
                problem.message);
  engine_warn(
      saves->engine,
      _("the saved game in “%s” is damaged. It has been kept with “.damaged” after its name, and the game starts afresh"),
      store->place);
  return true;
}

/* Gives whether the store may be written to: what cannot be understood is never overwritten. */
static bool
read_store(Saves *saves, SaveStore *store, Shelf *shelf)
{
  Buffer contents = {0};
  Problem problem;
  bool was_read = store->read(store, &contents, &problem);
  ShelfReading reading =
      was_read && contents.size > 0 ? shelf_read(shelf, contents.data, contents.size) : SHELF_READ;
  buffer_free(&contents);
  if (!was_read)
    return warn(saves, _("the saved game in “%s” cannot be read, so nothing will be saved: %s"),
                problem.message);
  if (reading == SHELF_TOO_NEW)
    return warn(
        saves,
        _("the saved game in “%s” is from a newer version of Sheen. It is left as it is, and nothing will be saved"),
        "");
  return reading == SHELF_READ || deal_with_damage(saves, store);
}

/* After a failure the values stay pending, to be tried again. */
static void
write_pending(Saves *saves)
{
  SaveStore *store = engine_options(saves->engine)->saves;
  Shelf merged = {0};
  Buffer contents = {0};
  Problem problem;
  if (read_store(saves, store, &merged)) {
    EACH_ITEM (Stored, stored, &saves->pending)
      shelf_put(&merged, &stored->name, &stored->value);
    shelf_write(&merged, &contents);
    if (store->write(store, &contents, &problem)) {
      EACH_ITEM (Stored, stored, &saves->pending)
        shelf_put(&saves->known, &stored->name, &stored->value);
      shelf_free(&saves->pending);
      saves->has_warned = false;
    } else {
      warn(saves, _("the game cannot be saved in “%s”: %s. What was saved before is still there"),
           problem.message);
    }
  }
  buffer_free(&contents);
  shelf_free(&merged);
}

static Saves *
open_saves(Engine *engine)
{
  Saves *saves = engine_part(engine, PART_SAVES);
  if (!saves->engine) {
    saves->engine = engine;
    if (engine_options(engine)->saves)
      read_store(saves, engine_options(engine)->saves, &saves->seen);
    shelf_write(&saves->seen, &saves->first);
    shelf_read(&saves->known, saves->first.data, saves->first.size);
  }
  return saves;
}

/* A value of this copy's that is about to be written is the newer one. */
static void
note_foreign(Saves *saves, const Buffer *name, const Buffer *value)
{
  if (shelf_find(&saves->pending, name))
    return;
  shelf_put(&saves->foreign, name, value);
  saves->may_lack_foreign = true;
}

static void
read_foreign_changes(Saves *saves, SaveStore *store)
{
  Shelf now = {0};
  if (!read_store(saves, store, &now))
    return;
  EACH_ITEM (Stored, stored, &now)
    if (!shelf_holds(&saves->known, stored))
      note_foreign(saves, &stored->name, &stored->value);
  EACH_ITEM (Stored, stored, &saves->known)
    if (stored->value.size && !shelf_find(&now, &stored->name))
      note_foreign(saves, &stored->name, &(Buffer){0});
  shelf_free(&saves->known);
  saves->known = now;
}

/* `log` is NULL if it need not be recorded. */
static void
deliver(Engine *engine, const Buffer *name, const Buffer *value, Recording *log)
{
  shelf_put(&open_saves(engine)->seen, name, value);
  if (log)
    recording_add_save(log, engine_frame_number(engine), name, value);
}

static void
begin_frame(Engine *engine, void *state)
{
  Saves *saves = state;
  SaveStore *store = engine_options(engine)->saves;
  uint64_t frame = engine_frame_number(engine);
  Recording *log = feed_of(engine)->log;
  const Recording *source = feed_source(feed_of(engine), frame);
  if (source) {
    size_t end = recording_find_save(source, frame + 1);
    for (size_t i = recording_find_save(source, frame); i < end; i++)
      deliver(engine, &source->saves.items[i].name, &source->saves.items[i].value,
              source == log ? NULL : log);
    return;
  }

  if (saves->engine && store && store->has_changed && store->has_changed(store))
    read_foreign_changes(saves, store);
  if (saves->may_lack_foreign)
    EACH_ITEM (Stored, stored, &saves->foreign)
      if (!shelf_holds(&saves->seen, stored))
        deliver(engine, &stored->name, &stored->value, log);
  saves->may_lack_foreign = false;
}

static void
end_frame(Engine *engine, void *state)
{
  Saves *saves = state;
  if (saves->wait > 0) {
    saves->wait--;
  } else if (saves->pending.count > 0) {
    write_pending(saves);
    saves->wait = FRAMES_BETWEEN_WRITES;
  }
}

static void
release(void *state)
{
  Saves *saves = state;
  if (saves->pending.count > 0)
    write_pending(saves);
  buffer_free(&saves->first);
  shelf_free(&saves->seen);
  shelf_free(&saves->pending);
  shelf_free(&saves->known);
  shelf_free(&saves->foreign);
}

static void
save(const void *state, Buffer *out)
{
  const Saves *saves = state;
  Buffer shelf = {0};
  if (saves->engine)
    shelf_write(&saves->seen, &shelf);
  buffer_add_u32(out, (uint32_t)shelf.size);
  buffer_add(out, buffer_text(&shelf), shelf.size);
  buffer_free(&shelf);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Saves *saves = state;
  size_t size = reader_u32(in);
  saves->may_lack_foreign = true;
  shelf_free(&saves->seen);
  if (size > 0)
    shelf_read(&saves->seen, reader_bytes(in, size), size);
  else if (saves->engine)
    shelf_read(&saves->seen, saves->first.data, saves->first.size);
}

const GamePart saves_part = {
    .size = sizeof(Saves),
    .release = release,
    .begin_frame = begin_frame,
    .end_frame = end_frame,
    .save = save,
    .restore = restore,
};

void
saves_flush(Engine *engine)
{
  Saves *saves = engine_part(engine, PART_SAVES);
  if (saves->pending.count > 0)
    write_pending(saves);
}

/* The first argument, lent as a Buffer. */
static Buffer
name_in(NativeCall *call)
{
  return (Buffer){(char *)native_text(call, 0), string_size(call->arguments[0].string)};
}

/* Packs the second argument, if the shelf has room for it in place of what has that name. */
static bool
pack_value(NativeCall *call, const Shelf *shelf, const Buffer *name, Buffer *packed)
{
  size_t count = shelf->value_count, size = shelf->size + name->size;
  const Stored *old = shelf_find(shelf, name);
  if (old && old->value.size > 0) {
    size -= name->size + old->value.size;
    count--;
  }
  if (count >= LIMIT_STORED_NAMES)
    return native_fail_argument(
        call, 0,
        _("the game has stored more than the limit of %d names. Store a list or a map under one name"),
        LIMIT_STORED_NAMES);
  return (size < LIMIT_SAVE_BYTES &&
          value_pack(call->arguments[1], LIMIT_SAVE_BYTES - size, packed)) ||
         native_fail_argument(
             call, 1, _("the game’s saves would be larger than the limit of %d MiB. Store less"),
             LIMIT_SAVE_BYTES >> 20);
}

static bool
store(NativeCall *call)
{
  Saves *saves = open_saves(engine_of(call));
  const SaveStore *host = engine_options(saves->engine)->saves;
  Buffer name = name_in(call), packed = {0};
  bool forgets = call->arguments[1].kind == KINDS_NOTHING;
  bool ok = forgets || pack_value(call, &saves->seen, &name, &packed);
  if (ok && (!forgets || shelf_find(&saves->seen, &name))) {
    shelf_put(&saves->seen, &name, &packed);
    if (!engine_is_replaying(saves->engine))
      shelf_remove(&saves->foreign, &name);
    if (host && host->write && !engine_is_replaying(saves->engine))
      shelf_put(&saves->pending, &name, &packed);
  }
  native_charge(call, name.size + packed.size);
  buffer_free(&packed);
  return ok;
}

static bool
stored(NativeCall *call)
{
  Saves *saves = open_saves(engine_of(call));
  Buffer name = name_in(call);
  const Stored *found = shelf_find(&saves->seen, &name);
  native_charge(call, name.size + (found ? found->value.size : 0));
  if (!found || found->value.size == 0)
    return native_give(call, call->count > 1 ? call->arguments[1] : value_nothing());
  Reader in = reader_of(found->value.data, found->value.size);
  Problem problem;
  return value_unpack(call->vm, &in, &call->result, &problem) ||
         native_fail_argument(call, 0, "%s", problem.message);
}

static const Builtin builtins[] = {
    {
        .name = "STORE",
        .form = BUILTIN_COMMAND,
        .flags = BUILTIN_IN_PROGRAM,
        .arguments = {{"name", KINDS_STRING}, {"value", KINDS_ANY}},
        .call = store,
        .help = N_("Keeps a copy of any value for the next time that the game is played. Storing "
                   "NOTHING forgets the name."),
        .example = "STORE \"hero\", {level: 3, bag: [\"key\", \"rope\"]}\n"
                   "PRINT STORED(\"hero\").bag[1] ' expect: rope\n",
    },
    {
        .name = "STORED",
        .form = BUILTIN_FUNCTION,
        .flags = BUILTIN_IN_PROGRAM | BUILTIN_PURE,
        .arguments = {{"name", KINDS_STRING}, {"default", KINDS_ANY, .optional = true}},
        .result = KINDS_ANY,
        .call = stored,
        .help = N_("A copy of what was stored under that name, or the default if nothing was."),
        .example = "score = 120\n"
                   "IF score > STORED(\"best\", 0) THEN STORE \"best\", score\n"
                   "PRINT STORED(\"best\", 0) ' expect: 120\n",
    },
};

const Topic saves_topic = {N_("Saves"), builtins, COUNT_OF(builtins)};
