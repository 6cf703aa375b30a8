#include <libxml/parser.h>
#include <math.h>

#include "base/i18n.h"
#include "import/tiled/reading.h"

enum { LIMIT_MAP_ITEMS = 2000000 };

#define FARTHEST 1e15

static bool
fail_in(Reading *reading, const char *path, long line, const char *message)
{
  if (reading->failed)
    return false;
  reading->failed = true;
  return line > 0 ? problem_set(reading->problem, _("in “%s”, line %ld: %s"), path, line, message)
                  : problem_set(reading->problem, _("in “%s”: %s"), path, message);
}

bool
reading_fail(Reading *reading, const xmlNode *node, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return fail_in(reading, node ? (const char *)node->doc->URL : reading->path,
                 node ? xmlGetLineNo(node) : 0, message);
}

static void
fail_to_parse(Reading *reading, const char *path, long line, const char *reason)
{
  g_autofree char *trimmed = g_strstrip(g_strdup(reason));
  g_autofree char *message =
      g_strdup_printf(_("the file is damaged or cut off (%s). Save it again in Tiled"), trimmed);
  fail_in(reading, path, line, message);
}

static void
refuse_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
              const xmlChar *system_id, xmlChar *content)
{
  xmlStopParser(context);
}

/* No DTD is loaded, so nothing but these bytes is read. A large layer is more text than libxml2
 * takes without XML_PARSE_HUGE. That also lifts its limit on entities that expand to gigabytes, so
 * a file may define none; Tiled never does. */
static xmlDoc *
parse_xml(Reading *reading, const char *path, const Buffer *file)
{
  xmlParserCtxt *parser = xmlNewParserCtxt();
  parser->sax->entityDecl = refuse_entity;
  xmlDoc *document =
      xmlCtxtReadMemory(parser, buffer_text(file), (int)file->size, NULL, NULL,
                        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                            XML_PARSE_NOCDATA | XML_PARSE_BIG_LINES | XML_PARSE_HUGE);
  const xmlError *error = xmlCtxtGetLastError(parser);
  if (parser->errNo == XML_ERR_USER_STOP) {
    g_clear_pointer(&document, xmlFreeDoc);
    fail_in(reading, path, 0,
            _("the file defines XML entities, which a map cannot have. Save it again in Tiled"));
  } else if (!document) {
    fail_to_parse(reading, path, error ? error->line : 0,
                  error && error->message ? error->message : "");
  }
  xmlFreeParserCtxt(parser);
  return document;
}

static xmlDoc *
parse_json(Reading *reading, const char *path, const Buffer *file)
{
  g_autoptr(GError) error = NULL;
  xmlDoc *document = json_read_as_xml(buffer_text(file), file->size, &error);
  if (!document)
    fail_to_parse(reading, path, 0, error->message);
  return document;
}

/* The first of its characters that is neither a space nor a byte-order mark. */
static char
first_character(const Buffer *file)
{
  return buffer_text(file)[strspn(buffer_text(file), " \t\r\n\xEF\xBB\xBF\xFF\xFE")];
}

static xmlDoc *
load_document(Reading *reading, const char *path)
{
  Buffer file = {0};
  xmlDoc *document = NULL;
  if (!files_read(reading->files, path, LIMIT_MAP_FILE_BYTES, &file, reading->problem))
    reading->failed = true;
  else if ((reading->bytes_read += file.size) > LIMIT_MAP_FILE_BYTES)
    reading_fail(reading, NULL,
                 _("with its tile sets and templates, the map is larger than the limit of %d MiB"),
                 LIMIT_MAP_FILE_BYTES >> 20);
  else if (first_character(&file) == '{' || first_character(&file) == '[')
    document = parse_json(reading, path, &file);
  else if (first_character(&file) == '<' || first_character(&file) == '\0')
    document = parse_xml(reading, path, &file);
  else if (!reading->failed)
    reading->failed =
        !problem_set(reading->problem, _("“%s” is not a map. Use a file from Tiled or LDtk"), path);
  buffer_free(&file);
  if (document) {
    xmlFree((void *)document->URL);
    document->URL = xmlCharStrdup(path);
    g_hash_table_insert(reading->documents, g_strdup(path), document);
  }
  return document;
}

const xmlNode *
reading_open(Reading *reading, const char *path, const char *tag)
{
  xmlDoc *document = g_hash_table_lookup(reading->documents, path);
  if (reading->failed || (!document && !(document = load_document(reading, path))))
    return NULL;
  const xmlNode *top = xmlDocGetRootElement(document);
  if (node_is(top, tag))
    return top;
  reading_fail(reading, top, _("the file holds a Tiled “%s” where a “%s” is needed"),
               (const char *)top->name, tag);
  return NULL;
}

char *
node_path(const xmlNode *node, const char *written)
{
  if (written[0] == '/' || written[0] == '\\' || strchr(written, ':'))
    return g_strdup(written);
  g_autofree char *folder = g_path_get_dirname((const char *)node->doc->URL);
  return g_str_equal(folder, ".") ? g_strdup(written) : g_strconcat(folder, "/", written, NULL);
}

bool
reading_find(Reading *reading, const xmlNode *node, const char *written, Path *exact)
{
  g_autofree char *path = node_path(node, written);
  Problem problem;
  return !reading->failed && (files_find(reading->files, path, exact, &problem) ||
                              reading_fail(reading, node, "%s", problem.message));
}

const xmlNode *
reading_follow(Reading *reading, const xmlNode *node, const char *name, const char *tag)
{
  Path exact;
  const char *written = node_text(node, name, NULL);
  return written && reading_find(reading, node, written, &exact)
             ? reading_open(reading, exact.text, tag)
             : NULL;
}

bool
reading_count_items(Reading *reading, const xmlNode *node, size_t count)
{
  reading->items += count;
  return reading->items <= LIMIT_MAP_ITEMS ||
         reading_fail(reading, node,
                      _("the map has more than the limit of %d properties and points"),
                      LIMIT_MAP_ITEMS);
}

void *
reading_keep(Reading *reading, const GArray *array)
{
  size_t size = (size_t)array->len * g_array_get_element_size((GArray *)array);
  return size > 0 ? arena_copy(&reading->map.arena, array->data, size) : NULL;
}

bool
node_is(const xmlNode *node, const char *tag)
{
  return node->type == XML_ELEMENT_NODE && (!tag || g_str_equal((const char *)node->name, tag));
}

static const xmlNode *
first_from(const xmlNode *node, const char *tag)
{
  while (node && !node_is(node, tag))
    node = node->next;
  return node;
}

const xmlNode *
node_child(const xmlNode *node, const char *tag)
{
  return node ? first_from(node->children, tag) : NULL;
}

const xmlNode *
node_next(const xmlNode *node, const char *tag)
{
  return first_from(node->next, tag);
}

static const char *
text_in(const xmlNode *first)
{
  return first && first->type == XML_TEXT_NODE && first->content ? (const char *)first->content
                                                                 : "";
}

const char *
node_content(const xmlNode *node)
{
  return node ? text_in(node->children) : "";
}

const char *
node_text(const xmlNode *node, const char *name, const char *otherwise)
{
  for (const xmlAttr *attribute = node ? node->properties : NULL; attribute;
       attribute = attribute->next)
    if (g_str_equal((const char *)attribute->name, name))
      return text_in(attribute->children);
  return otherwise;
}

/* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
const char *
node_class(const xmlNode *node, const char *otherwise)
{
  const char *name = node_text(node, "class", node_text(node, "type", ""));
  return *name ? name : otherwise;
}

bool
node_flag(const xmlNode *node, const char *name, bool otherwise)
{
  const char *text = node_text(node, name, NULL);
  return text ? g_str_equal(text, "1") || g_str_equal(text, "true") : otherwise;
}

double
node_number(Reading *reading, const xmlNode *node, const char *name, double otherwise)
{
  const char *text = node_text(node, name, NULL);
  if (!text)
    return otherwise;
  char *end;
  double number = g_ascii_strtod(text, &end);
  if (end > text && !*end && fabs(number) < FARTHEST)
    return number;
  reading_fail(reading, node, _("%s is “%.40s”, and must be a number such as 12 or 0.5"), name,
               text);
  return otherwise;
}

int
node_int(Reading *reading, const xmlNode *node, const char *name, int otherwise, int least,
         int most)
{
  double number = node_number(reading, node, name, otherwise);
  if (number >= least && number <= most)
    return (int)number;
  reading_fail(reading, node, _("%s must be given, and be from %d to %d"), name, least, most);
  return least;
}

Color
node_color(Reading *reading, const xmlNode *node, const char *name, Color otherwise)
{
  const char *text = node_text(node, name, ""), *digits = text + (*text == '#');
  size_t length = strlen(digits);
  guint64 argb;
  if (length == 0)
    return otherwise;
  if ((length != 6 && length != 8) ||
      !g_ascii_string_to_unsigned(digits, 16, 0, G_MAXUINT32, &argb, NULL)) {
    reading_fail(reading, node, _("%s is “%.40s”, and must be a color such as #ff8000"), name,
                 text);
    return otherwise;
  }
  return (Color){(float)(argb >> 16 & 255) / 255, (float)(argb >> 8 & 255) / 255,
                 (float)(argb & 255) / 255, length == 8 ? (float)(argb >> 24) / 255 : 1};
}
