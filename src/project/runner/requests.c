#include "project/runner/requests.h"

#include "protocol/values.h"

bool
request_is_for_saves(MessageKind kind)
{
  return kind >= REQUEST_SAVES_PLACE;
}

/* Files take only clean paths, and a runner's may be anything. */
static bool
take_path(GVariant *written, Path *path, Problem *problem)
{
  const char *text = g_variant_get_bytestring(written);

  *path = (Path){0};
  return !*text || path_clean(text, path, problem);
}

static GVariant *
reply_with_bytes(bool is_fine, Buffer *contents, const Problem *problem)
{
  gsize size = is_fine ? contents->size : 0;
  g_autoptr(GBytes) bytes = g_bytes_new_take(buffer_take(contents), size);

  return g_variant_new("(@ms@ay)", variant_of_problem(is_fine, problem),
                       g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
}

static GVariant *
read_file(GVariant *body, Files *files)
{
  g_autoptr(GVariant) written = NULL;
  guint64 most = 0;
  Buffer contents = {0};
  Problem problem = {0};
  Path path;

  g_variant_get(body, "(@ayt)", &written, &most);
  bool is_fine =
      files && take_path(written, &path, &problem) &&
      files->read(files, path.text, MIN(most, LIMIT_MESSAGE_BYTES / 2), &contents, &problem);
  return reply_with_bytes(is_fine, &contents, &problem);
}

static void
add_name(void *names, const char *name)
{
  g_variant_builder_add(names, "^ay", name);
}

static GVariant *
list_folder(GVariant *body, Files *files)
{
  GVariantBuilder names;
  Path path;

  g_variant_builder_init(&names, G_VARIANT_TYPE_BYTESTRING_ARRAY);
  if (files && take_path(body, &path, NULL))
    files->list(files, path.text, add_name, &names);
  return g_variant_builder_end(&names);
}

static GVariant *
find_imported(GVariant *body, Files *files)
{
  GVariant *found = NULL;
  Imported imported = {0};
  Problem problem;
  Path path;

  if (files && files->import && take_path(body, &path, NULL)) {
    bool is_fine = files->import(files, IMPORT_GLSL, path.text, &imported, &problem);
    found = variant_of_imported(is_fine, &imported, &problem);
  }
  imported_free(&imported);
  return g_variant_new_maybe(G_VARIANT_TYPE(TYPE_IMPORTED), found);
}

static GVariant *
read_saves(SaveStore *saves)
{
  Buffer contents = {0};
  Problem problem;
  bool is_fine = !saves || saves->read(saves, &contents, &problem);

  return reply_with_bytes(is_fine, &contents, &problem);
}

static GVariant *
change_saves(const Message *request, SaveStore *saves)
{
  gsize size = g_variant_get_size(request->body);
  Problem problem = {0};
  bool is_fine = saves && saves->write && size <= 2 * LIMIT_SAVE_BYTES;

  if (is_fine && request->kind == REQUEST_WRITE_SAVES)
    is_fine = saves->write(saves, &(Buffer){(char *)g_variant_get_data(request->body), size, size},
                           &problem);
  else if (is_fine)
    is_fine = saves->set_aside(saves, &problem);
  return g_variant_new("(@ms)", variant_of_problem(is_fine, &problem));
}

static GVariant *
find_reply(const Message *request, Files *files, SaveStore *saves)
{
  Path path;

  switch (request->kind) {
  case REQUEST_EXISTS:
    return g_variant_new_boolean(files && take_path(request->body, &path, NULL) &&
                                 files->exists(files, path.text));
  case REQUEST_LIST: return list_folder(request->body, files);
  case REQUEST_READ: return read_file(request->body, files);
  case REQUEST_IMPORTED: return find_imported(request->body, files);
  case REQUEST_SAVES_PLACE:
    return g_variant_new("m@s", saves ? variant_of_text(saves->place) : NULL);
  case REQUEST_READ_SAVES: return read_saves(saves);
  default: return change_saves(request, saves);
  }
}

GVariant *
request_serve(const Message *request, Files *files, SaveStore *saves)
{
  return g_variant_new_variant(find_reply(request, files, saves));
}
