/* The resources go into one more section at the end of the program. The names below are those of
 * Microsoft's "PE Format", and of winnt.h and verrsrc.h. */
#include "project/export/windows.h"

#include "base/reader.h"

/* Offsets: in the file, from the PE signature, and in a section's header. */
enum { E_LFANEW = 0x3C };
enum {
  NUMBER_OF_SECTIONS = 6,
  SIZE_OF_OPTIONAL_HEADER = 20,
  OPTIONAL_HEADER = 24,
  SECTION_ALIGNMENT = OPTIONAL_HEADER + 32,
  FILE_ALIGNMENT = OPTIONAL_HEADER + 36,
  SIZE_OF_IMAGE = OPTIONAL_HEADER + 56,
  SIZE_OF_HEADERS = OPTIONAL_HEADER + 60,
  CHECK_SUM = OPTIONAL_HEADER + 64,
  RESOURCE_TABLE = OPTIONAL_HEADER + 128,
};
enum { SECTION_HEADER_BYTES = 40, READABLE_DATA = 0x40000040 };

enum { RT_ICON = 3, RT_GROUP_ICON = 14, RT_VERSION = 16, RT_MANIFEST = 24 };
enum { DIRECTORY_BYTES = 16, ENTRY_BYTES = 8, DATA_ENTRY_BYTES = 16 };
enum { US_ENGLISH = 0x409, UTF_16 = 1200, PNG_WIDTH_LOW_BYTE = 19 };
static const uint32_t is_directory = 0x80000000;

/* Without the first, Windows asks for an administrator for a game whose name has "setup" in it.
 * Without the others, it enlarges the window on a dense display, and blurs it. */
static const char manifest[] =
    "<assembly xmlns=\"urn:schemas-microsoft-com:asm.v1\" manifestVersion=\"1.0\">"
    "<trustInfo xmlns=\"urn:schemas-microsoft-com:asm.v3\"><security><requestedPrivileges>"
    "<requestedExecutionLevel level=\"asInvoker\" uiAccess=\"false\"/>"
    "</requestedPrivileges></security></trustInfo>"
    "<application xmlns=\"urn:schemas-microsoft-com:asm.v3\"><windowsSettings>"
    "<dpiAware xmlns=\"http://schemas.microsoft.com/SMI/2005/WindowsSettings\">true/pm</dpiAware>"
    "<dpiAwareness xmlns=\"http://schemas.microsoft.com/SMI/2016/WindowsSettings\">"
    "PerMonitorV2,PerMonitor</dpiAwareness>"
    "</windowsSettings></application></assembly>";

/* Each is number 1 of its type. */
typedef struct {
  uint32_t type;
  Buffer data;
} Resource;

static void
add_u16(Buffer *out, size_t value)
{
  buffer_add(out, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

static void
put(Buffer *out, size_t offset, size_t value, size_t size)
{
  for (size_t i = 0; i < size; i++)
    out->data[offset + i] = (char)(value >> 8 * i);
}

/* 0 past the end. */
static uint32_t
get_u32(Bytes bytes, size_t offset)
{
  Reader in = reader_of(bytes.data, bytes.size);
  reader_bytes(&in, offset);
  return reader_u32(&in);
}

static size_t
round_up(size_t size, size_t alignment)
{
  return (size + alignment - 1) / alignment * alignment;
}

static void
pad(Buffer *out, size_t alignment)
{
  while (out->size % alignment)
    buffer_add_char(out, '\0');
}

/* Gives how many units it took, with the zero after them. */
static size_t
add_utf16(Buffer *out, const char *text)
{
  glong count = 0;
  g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, &count, NULL);
  for (glong i = 0; i <= count; i++)
    add_u16(out, units[i]);
  return (size_t)count + 1;
}

/* A version resource is a tree of blocks. Gives its start, for end_block. */
static size_t
begin_block(Buffer *out, const char *key, size_t value_bytes)
{
  pad(out, 4);
  size_t start = out->size;
  add_u16(out, 0);
  add_u16(out, value_bytes);
  add_u16(out, value_bytes == 0); /* whether its value is text */
  add_utf16(out, key);
  pad(out, 4);
  return start;
}

static void
end_block(Buffer *out, size_t start)
{
  put(out, start, out->size - start, 2);
}

static void
add_string(Buffer *out, const char *key, const char *value)
{
  size_t start = begin_block(out, key, 0), units = add_utf16(out, value);
  put(out, start + 2, units, 2);
  end_block(out, start);
}

static void
add_version(const WindowsResources *resources, Buffer *out)
{
  uint32_t numbers[4] = {0};
  char *rest = (char *)resources->version + strcspn(resources->version, "0123456789");
  for (size_t i = 0; i < G_N_ELEMENTS(numbers) && g_ascii_isdigit(*rest); i++) {
    guint64 number = g_ascii_strtoull(rest, &rest, 10);
    numbers[i] = (uint32_t)MIN(number, G_MAXUINT16);
    rest += *rest == '.';
  }
  uint32_t high = numbers[0] << 16 | numbers[1], low = numbers[2] << 16 | numbers[3];
  /* VS_FIXEDFILEINFO, for an application of 32-bit Windows, as all of them say. */
  const uint32_t fixed[] = {0xFEEF04BD, 0x10000, high, low, high, low, 0x3F,
                            0,          0x40004, 1,    0,   0,    0};

  size_t whole = begin_block(out, "VS_VERSION_INFO", sizeof fixed);
  for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
    buffer_add_u32(out, fixed[i]);

  size_t strings = begin_block(out, "StringFileInfo", 0);
  size_t table = begin_block(out, "040904B0", 0);
  add_string(out, "FileDescription", resources->title);
  add_string(out, "FileVersion", resources->version);
  add_string(out, "ProductName", resources->title);
  add_string(out, "ProductVersion", resources->version);
  end_block(out, table);
  end_block(out, strings);

  size_t variables = begin_block(out, "VarFileInfo", 0);
  size_t translation = begin_block(out, "Translation", 4);
  add_u16(out, US_ENGLISH);
  add_u16(out, UTF_16);
  end_block(out, translation);
  end_block(out, variables);
  end_block(out, whole);
}

static void
add_icon_group(Bytes png, Buffer *out)
{
  uint8_t side = ((const uint8_t *)png.data)[PNG_WIDTH_LOW_BYTE];
  /* One icon, of that size, with one plane of 32 bits. */
  buffer_add(out, (uint8_t[]){0, 0, 1, 0, 1, 0, side, side, 0, 0, 1, 0, 32, 0}, 14);
  buffer_add_u32(out, (uint32_t)png.size);
  add_u16(out, 1);
}

static void
add_directory(Buffer *out, size_t entries)
{
  buffer_add(out, (char[DIRECTORY_BYTES - 2]){0}, DIRECTORY_BYTES - 2);
  add_u16(out, entries);
}

static void
add_entry(Buffer *out, uint32_t id, size_t offset)
{
  buffer_add_u32(out, id);
  buffer_add_u32(out, (uint32_t)offset);
}

/* A directory of types. For each, one of its numbers, one of that one's languages, and where its
 * data are. `address` is where the section is loaded. */
static void
add_section(const Resource *resources, size_t count, size_t address, Buffer *out)
{
  enum { LEVEL = DIRECTORY_BYTES + ENTRY_BYTES, BRANCH = 2 * LEVEL + DATA_ENTRY_BYTES };
  size_t first_branch = DIRECTORY_BYTES + count * ENTRY_BYTES, data = first_branch + count * BRANCH;
  add_directory(out, count);
  for (size_t i = 0; i < count; i++)
    add_entry(out, resources[i].type, is_directory | (first_branch + i * BRANCH));
  for (size_t i = 0; i < count; i++) {
    add_directory(out, 1);
    add_entry(out, 1, is_directory | (out->size + ENTRY_BYTES));
    add_directory(out, 1);
    add_entry(out, US_ENGLISH, out->size + ENTRY_BYTES);
    add_entry(out, (uint32_t)(address + data), resources[i].data.size);
    add_entry(out, 0, 0);
    data += round_up(resources[i].data.size, 8);
  }
  for (size_t i = 0; i < count; i++) {
    buffer_add(out, resources[i].data.data, resources[i].data.size);
    pad(out, 8);
  }
}

static void
make_section(const WindowsResources *given, size_t address, Buffer *section)
{
  Resource resources[] = {{RT_ICON}, {RT_GROUP_ICON}, {RT_VERSION}, {RT_MANIFEST}};
  size_t first = given->icon.size > PNG_WIDTH_LOW_BYTE ? 0 : 2;
  if (first == 0) {
    buffer_add(&resources[0].data, given->icon.data, given->icon.size);
    add_icon_group(given->icon, &resources[1].data);
  }
  add_version(given, &resources[2].data);
  buffer_add_text(&resources[3].data, manifest);
  add_section(resources + first, G_N_ELEMENTS(resources) - first, address, section);
  for (size_t i = 0; i < G_N_ELEMENTS(resources); i++)
    buffer_free(&resources[i].data);
}

gboolean
windows_write_program(Bytes player, const WindowsResources *resources, Buffer *out)
{
  size_t pe = get_u32(player, E_LFANEW);
  size_t count = get_u32(player, pe + NUMBER_OF_SECTIONS) & 0xFFFF;
  size_t header = pe + OPTIONAL_HEADER + (get_u32(player, pe + SIZE_OF_OPTIONAL_HEADER) & 0xFFFF) +
                  count * SECTION_HEADER_BYTES;
  size_t address = get_u32(player, pe + SIZE_OF_IMAGE);
  size_t in_file = get_u32(player, pe + FILE_ALIGNMENT);
  size_t in_memory = get_u32(player, pe + SECTION_ALIGNMENT);
  size_t headers_end = MIN(get_u32(player, pe + SIZE_OF_HEADERS), player.size);
  if (get_u32(player, pe) != ('P' | 'E' << 8) || !in_file || !in_memory ||
      header < pe + RESOURCE_TABLE + 8 || header + SECTION_HEADER_BYTES > headers_end ||
      get_u32(player, pe + RESOURCE_TABLE))
    return FALSE;

  Buffer section = {0};
  make_section(resources, address, &section);
  buffer_add(out, player.data, player.size);
  pad(out, in_file);
  memcpy(out->data + header, ".rsrc\0\0", 8);
  const size_t fields[] = {
      section.size, address, round_up(section.size, in_file), out->size, 0, 0, 0, READABLE_DATA};
  for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
    put(out, header + 8 + 4 * i, fields[i], 4);
  put(out, pe + NUMBER_OF_SECTIONS, count + 1, 2);
  put(out, pe + SIZE_OF_IMAGE, address + round_up(section.size, in_memory), 4);
  put(out, pe + CHECK_SUM, 0, 4);
  put(out, pe + RESOURCE_TABLE, address, 4);
  put(out, pe + RESOURCE_TABLE + 4, section.size, 4);
  buffer_add(out, section.data, section.size);
  pad(out, in_file);
  buffer_free(&section);
  return TRUE;
}
