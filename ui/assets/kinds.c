#include "ui/assets/kinds.h"

#include "ui/widgets.h"

static const struct {
  const char *suffixes, *command, *icon_name;
} kinds[] = {
    [ASSET_IMAGE] = {SHEEN_IMAGE_SUFFIXES, "LOADIMG", "image-x-generic-symbolic"},
    [ASSET_SOUND] = {"wav ogg", "LOADSOUND", "audio-x-generic-symbolic"},
    [ASSET_FONT] = {"ttf otf", "LOADFONT", "font-x-generic-symbolic"},
    [ASSET_MAP] = {"tmx tmj", "LOADMAP", "view-grid-symbolic"},
    [ASSET_SHADER] = {"glsl", "LOADSHADER", "text-x-generic-symbolic"},
    [ASSET_CODE] = {"bas", "INCLUDE", "text-x-generic-symbolic"},
    [ASSET_OTHER] = {"", NULL, "mail-attachment-symbolic"},
};

AssetKind
asset_kind_of(const char *path)
{
  const char *dot = strrchr(path, '.');
  g_autofree char *suffix = g_ascii_strdown(dot ? dot + 1 : "", -1);
  AssetKind kind = 0;

  for (; kind < ASSET_OTHER; kind++) {
    g_auto(GStrv) suffixes = g_strsplit(kinds[kind].suffixes, " ", 0);
    if (g_strv_contains((const char *const *)suffixes, suffix))
      break;
  }
  return kind;
}

const char *
asset_icon_name(AssetKind kind)
{
  return kinds[kind].icon_name;
}

char *
asset_load_line(const char *path)
{
  AssetKind kind = asset_kind_of(path);

  if (kind == ASSET_OTHER || !g_utf8_validate(path, -1, NULL) || strpbrk(path, "\r\n"))
    return NULL;
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *stem = g_ascii_strdown(name, strrchr(name, '.') - name);
  g_autofree char *quoted_path = sheen_quote(path), *quoted_stem = sheen_quote(stem);
  return g_strconcat(kinds[kind].command, " ", quoted_path, kind == ASSET_CODE ? NULL : ", ",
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

static gboolean
is_set_up(const Node *statement)
{
  return statement->kind == NODE_INCLUDE ||
         (statement->kind == NODE_CALL && (g_str_has_prefix(statement->name->text, "load") ||
                                           g_str_equal(statement->name->text, "screen")));
}

/* After the lines that set the game up, or else before the first statement: in any case before
 * anything that might draw with it. */
static uint32_t
choose_line(const Program *program)
{
  const Source *source = program->sources.items[0];
  const Node *first = program->statements;
  uint32_t line = source_position(source, first ? first->span.start : source->size).line;

  EACH_NODE (statement, program->statements) {
    if (is_set_up(statement))
      line = source_position(source, statement->span.end).line + 1;
    else if (statement->kind == NODE_DO || statement->kind == NODE_WHILE ||
             statement->kind == NODE_FOR)
      break;
  }
  return line;
}

void
asset_insert_load_line(SheenWindow *window, const char *path)
{
  SheenSession *session = sheen_window_get_session(window);
  const Program *program = sheen_session_get_program(session);
  const Node *mention = find_mention(program, path);
  g_autofree char *line = asset_load_line(path);

  if (mention) {
    sheen_window_show_span(window, program, mention->span, SHEEN_SHOW_FOCUS | SHEEN_SHOW_SELECT);
    return;
  }
  const Source *source = program->sources.items[0];
  if (!line || source->path[0] == '.') /* the stand-in for a program */
    return;
  Position position = {choose_line(program), 1};
  uint32_t offset = source_offset(source, position);
  gboolean starts_line = offset == 0 || source->text[offset - 1] == '\n';
  g_autofree char *text = g_strconcat(starts_line ? "" : "\n", line, "\n", NULL);
  position.line = source_position(source, offset).line + !starts_line;
  sheen_session_edit(session, &(TextEdit){{source->file, offset, offset}, text}, 1);
  sheen_window_show_file(window, source->path, position);
}
