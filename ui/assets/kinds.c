#include "ui/assets/kinds.h"

#include "lang/assist/outline.h"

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

gboolean
asset_can_be_named(const char *path)
{
  return g_utf8_validate(path, -1, NULL) && !strpbrk(path, "\r\n");
}

char *
asset_load_line(const char *path)
{
  const FileKindRow *kind = &file_kinds[file_kind_of(path)];

  if (!kind->command || !asset_can_be_named(path))
    return NULL;
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *stem = g_ascii_strdown(name, strrchr(name, '.') - name);
  g_autofree char *quoted_path = sheen_quote(path), *quoted_stem = sheen_quote(stem);
  return g_strconcat(kind->command, " ", quoted_path, kind->role == ROLE_NONE ? NULL : ", ",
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
  const Program *program = sheen_session_get_program(sheen_window_get_session(window));
  const Node *mention = find_mention(program, path);
  g_autofree char *line = asset_load_line(path);

  if (mention)
    sheen_window_show_span(window, program, mention->span, SHEEN_SHOW_FOCUS | SHEEN_SHOW_SELECT);
  else if (line)
    asset_add_to_setup(window, line);
}
