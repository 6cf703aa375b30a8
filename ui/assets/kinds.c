#include "ui/assets/kinds.h"

#include "engine/map/model.h"
#include "lang/assist/outline.h"
#include "lang/glsl/kind.h"

const char *
asset_icon_name(FileKind kind)
{
  switch (kind) {
  case FILE_KIND_BASIC:
  case FILE_KIND_SHADER: return "text-x-generic-symbolic";
  case FILE_KIND_IMAGE: return "image-x-generic-symbolic";
  case FILE_KIND_SOUND: return "audio-x-generic-symbolic";
  case FILE_KIND_FONT: return "font-x-generic-symbolic";
  case FILE_KIND_MAP: return "view-grid-symbolic";
  default: return "mail-attachment-symbolic";
  }
}

FileKind
asset_read(GFile *file, char **text)
{
  g_autofree char *name = g_file_get_basename(file), *read = NULL;
  FileKind kind = file_kind_of(name);

  if (kind == FILE_KIND_BASIC || kind == FILE_KIND_IMAGE || kind == FILE_KIND_SOUND)
    return kind;
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "standard::size,standard::type", 0, NULL, NULL);
  if (!info || g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR ||
      g_file_info_get_size(info) > LIMIT_MAP_FILE_BYTES ||
      !g_file_load_contents(file, NULL, &read, NULL, NULL, NULL))
    return kind;

  kind = file_kind_with_text(name, read);
  if (kind == FILE_KIND_DATA || kind == FILE_KIND_OTHER) {
    if (!glsl_is_shader(read))
      return kind;
    kind = FILE_KIND_SHADER;
  }
  if (text && (kind != FILE_KIND_SHADER || glsl_find_kind(read, &(GlslKind){0})))
    *text = g_steal_pointer(&read);
  return kind;
}

gboolean
asset_can_be_named(const char *path)
{
  return g_utf8_validate(path, -1, NULL) && !strpbrk(path, "\r\n");
}

char *
asset_load_line(const char *path, FileKind kind)
{
  const FileKindRow *row = &file_kinds[kind];

  if (!row->command || !asset_can_be_named(path))
    return NULL;
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *stem = g_ascii_strdown(name, strchr(name, '.') ? strrchr(name, '.') - name : -1);
  g_autofree char *quoted_path = sheen_quote(path), *quoted_stem = sheen_quote(stem);
  return g_strconcat(row->command, " ", quoted_path, row->role == ROLE_NONE ? NULL : ", ",
                     quoted_stem, NULL);
}

static const Node *
find_mention(const Program *program, const char *path)
{
  EACH_ITEM (const Asset, asset, &program->assets)
    if (asset->file && g_ascii_strcasecmp(asset->file->string->text, path) == 0)
      return asset->file;
  return NULL;
}

void
asset_add_to_setup(SheenWindow *window, const char *line)
{
  SheenSession *session = sheen_window_get_session(window);
  const Program *program = sheen_session_get_program(session);
  Span place = outline_end_of_setup(program);
  const Source *source = program_source(program, place);

  if (source->path[0] == '.') /* the stand-in for a program */
    return;
  Position position = source_position(source, place.start);
  gboolean wants_gap =
      place.start > 1 && strchr(line, '\n') && source->text[place.start - 2] != '\n';
  guint breaks = (position.column > 1) + wants_gap;
  g_autofree char *text = g_strdup_printf("%.*s%s\n", (int)breaks, "\n\n", line);
  sheen_session_edit(session, &(TextEdit){place, text}, 1);
  sheen_window_show_file(window, source->path, (Position){position.line + breaks, 1});
}

void
asset_insert_load_line(SheenWindow *window, const char *path)
{
  SheenSession *session = sheen_window_get_session(window);
  const Program *program = sheen_session_get_program(session);
  const Node *mention = find_mention(program, path);
  g_autoptr(GFile) file = sheen_session_get_file(session, path);
  g_autofree char *line = asset_load_line(path, asset_read(file, NULL));

  if (mention)
    sheen_window_show_span(window, program, mention->span, SHEEN_SHOW_FOCUS | SHEEN_SHOW_SELECT);
  else if (line)
    asset_add_to_setup(window, line);
}
