/* Each file is read once. A variable that was set from one is set again when the file no longer
 * holds what it did then: after a change, or after going back to a moment before one. */
#include "engine/data/data.h"

#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "engine/data/stored.h"

typedef struct {
  char *path;
  uint64_t hash;
  bool is_json;
  Buffer contents;
  uint64_t version; /* a hash of the contents */
} DataFile;

/* Where a variable last came from. */
typedef struct {
  VmAssignment assignment;
  uint64_t file, version;
} Origin;

typedef struct {
  ARRAY(DataFile) files;
  ARRAY(Origin) origins;
} Data;

static bool
read_exported(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  Buffer kept = {0};
  buffer_format(&kept, DATA_EXPORT_FOLDER "%s", path);
  bool is_read = files_read(files, kept.data, LIMIT_DATA_STORED_BYTES, stored, NULL);
  buffer_free(&kept);
  return is_read ||
         problem_set(
             problem,
             _("there is no file “%s” in the game’s folder. Copy it there, or correct the name"),
             path);
}

/* Leaves the old contents if it fails. */
static bool
read_file(const Engine *engine, DataFile *file, Problem *problem)
{
  Files *files = engine_options(engine)->files;
  Imported read = {0};
  bool is_read = !file->is_json   ? data_read_text(files, file->path, &read.stored, problem)
                 : !files->import ? read_exported(files, file->path, &read.stored, problem)
                                  : files_import(files, IMPORT_DATA, file->path,
                                                 LIMIT_DATA_STORED_BYTES, &read, problem);
  if (is_read) {
    buffer_free(&file->contents);
    file->contents = read.stored;
    file->version = hash_bytes(HASH_START, file->contents.data, file->contents.size);
    read.stored = (Buffer){0};
  }
  imported_free(&read);
  return is_read;
}

static DataFile *
find_file(Engine *engine, const char *written, bool is_json, Problem *problem)
{
  Data *data = engine_part(engine, PART_DATA);
  Path path;
  if (!path_clean(written, &path, problem))
    return NULL;
  uint64_t hash = hash_bytes(hash_byte(HASH_START, is_json), path.text, strlen(path.text));
  EACH_ITEM (DataFile, known, &data->files)
    if (known->hash == hash && strcmp(known->path, path.text) == 0)
      return known;

  DataFile file = {memory_copy_text(path.text), hash, is_json};
  if (!read_file(engine, &file, problem)) {
    free(file.path);
    return NULL;
  }
  ARRAY_PUSH(&data->files, file);
  return &ARRAY_LAST(&data->files);
}

/* One statement may read several files, but a variable forgets those of its earlier statements. */
static void
note_origin(Data *data, Origin origin)
{
  size_t kept = 0;
  EACH_ITEM (Origin, other, &data->origins)
    if (other->assignment.variable != origin.assignment.variable ||
        (other->assignment.value == origin.assignment.value && other->file != origin.file))
      data->origins.items[kept++] = *other;
  data->origins.count = kept;
  ARRAY_PUSH(&data->origins, origin);
}

static bool
load(NativeCall *call, bool is_json)
{
  Data *data = engine_part(engine_of(call), PART_DATA);
  Problem problem;
  VmAssignment assignment;
  const DataFile *file = find_file(engine_of(call), native_text(call, 0), is_json, &problem);
  if (!file)
    return native_fail_argument(call, 0, "%s", problem.message);

  if (native_assignment(call, &assignment))
    note_origin(data, (Origin){assignment, (uint64_t)(file - data->files.items), file->version});
  native_charge(call, file->contents.size / 2);
  if (!is_json)
    return native_give(call,
                       value_string(call->vm, buffer_text(&file->contents), file->contents.size));
  return data_read(call->vm, &file->contents, &call->result) ||
         native_fail_argument(call, 0, _("“%s” is damaged. Export the game again"), file->path);
}

static bool
load_text(NativeCall *call)
{
  return load(call, false);
}

static bool
load_data(NativeCall *call)
{
  return load(call, true);
}

bool
data_is_imported_by(const Node *call)
{
  return call->kind == NODE_CALL && call->symbol && call->symbol->builtin &&
         call->symbol->builtin->call == load_data;
}

void
data_follow_files(Engine *engine)
{
  Data *data = engine_part(engine, PART_DATA);
  ARRAY(VmAssignment) due = {0}; /* running one changes the origins */
  Problem problem;
  EACH_ITEM (Origin, origin, &data->origins) {
    uint64_t version = data->files.items[origin->file].version;
    if (origin->version != version)
      ARRAY_PUSH(&due, origin->assignment);
    origin->version = version;
  }
  EACH_ITEM (VmAssignment, assignment, &due)
    if (!vm_repeat_assignment(engine_vm(engine), *assignment, &problem))
      engine_warn(engine, "%s", problem.message);
  ARRAY_FREE(&due);
}

static bool
reload_file(Engine *engine, void *state, const char *path)
{
  Data *data = state;
  bool was_loaded = false;
  EACH_ITEM (DataFile, file, &data->files) {
    Problem problem;
    if (!ascii_equal_ignoring_case(file->path, path))
      continue;
    was_loaded = true;
    if (!read_file(engine, file, &problem))
      engine_warn(engine, "%s", problem.message);
  }
  data_follow_files(engine);
  return was_loaded;
}

static void
release(void *state)
{
  Data *data = state;
  EACH_ITEM (DataFile, file, &data->files) {
    free(file->path);
    buffer_free(&file->contents);
  }
  ARRAY_FREE(&data->files);
  ARRAY_FREE(&data->origins);
}

static void
save(const void *state, Buffer *out)
{
  SAVE_ARRAY(&((const Data *)state)->origins, out);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  RESTORE_ARRAY(&((Data *)state)->origins, in);
}

const GamePart data_part = {
    .size = sizeof(Data),
    .release = release,
    .save = save,
    .restore = restore,
    .reload_file = reload_file,
};

static const Builtin builtins[] = {
    {
        .name = "LOADTEXT",
        .form = BUILTIN_FUNCTION,
        .flags = BUILTIN_IN_PROGRAM | BUILTIN_PURE,
        .arguments = {{"file", KINDS_STRING, ROLE_FILE}},
        .result = KINDS_STRING,
        .call = load_text,
        .help =
            N_("The text of a UTF-8 file in the game’s folder, with CHR(10) for every line end."),
        .example = "lines = SPLIT(LOADTEXT(\"talk.txt\"), CHR(10))\n"
                   "PRINT lines[0] ' expect: Who goes there?\n",
    },
    {
        .name = "LOADDATA",
        .form = BUILTIN_FUNCTION,
        .flags = BUILTIN_IN_PROGRAM | BUILTIN_PURE,
        .arguments = {{"file", KINDS_STRING, ROLE_FILE}},
        .result = KINDS_ANY,
        .call = load_data,
        .help =
            N_("A JSON file as maps, lists, numbers and strings. Its true is 1, false is 0, and "
               "null is NOTHING. Each call gives a fresh copy."),
        .example = "items = LOADDATA(\"items.json\")\n"
                   "PRINT items.sword.damage ' expect: 4\n",
    },
};

const Topic data_topic = {N_("Text and data files"), builtins, COUNT_OF(builtins)};
