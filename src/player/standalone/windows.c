/* The Windows player has no console of its own. It writes to the one that it was started from, and
 * failing that uses dialogs, or opens one for a program that only prints. */
#include <conio.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#include "host/windows/wide.h"
#include "player/standalone/exported.h"

enum { LONGEST_PATH = 32768 };

static bool
leads_somewhere(DWORD stream)
{
  return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* Streams that have been redirected stay so. */
static void
use_console(bool has_output, bool has_errors)
{
  if (!has_output)
    freopen("CONOUT$", "w", stdout);
  if (!has_errors)
    freopen("CONOUT$", "w", stderr);
  SetConsoleOutputCP(CP_UTF8);
}

bool
exported_map_own_file(Bytes *bytes, Problem *problem)
{
  wchar_t path[LONGEST_PATH];
  GetModuleFileNameW(NULL, path, LONGEST_PATH);
  HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, 0, NULL);
  LARGE_INTEGER size = {0};
  HANDLE mapping =
      GetFileSizeEx(file, &size) ? CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL) : NULL;
  *bytes = (Bytes){mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL,
                   (size_t)size.QuadPart};
  return bytes->data ||
         problem_set(problem, "the game cannot read its own file: error %lu", GetLastError());
}

/* Messages are written to follow "error:", and here they stand alone. */
static void
show_dialog(const char *title, const char *message)
{
  wchar_t *wide_title = wide_from_utf8(title), *wide_message = wide_from_utf8(message);
  if (!wcschr(wide_message, L'\n'))
    CharUpperBuffW(wide_message, 1);
  fflush(NULL);
  MessageBoxW(NULL, wide_message, wide_title, MB_ICONERROR | MB_SETFOREGROUND);
  free(wide_title);
  free(wide_message);
}

void
exported_tell(const char *title, const char *message)
{
  if (!leads_somewhere(STD_ERROR_HANDLE))
    show_dialog(title, message);
}

static void
keep_console_open(void)
{
  fputs("\nPress a key to close this window.", stdout);
  fflush(stdout);
  _getch();
}

void
exported_prepare(RunOptions *options, bool has_window, const char *title)
{
  if (has_window) {
    options->alert = show_dialog;
  } else if (!leads_somewhere(STD_OUTPUT_HANDLE) && AllocConsole()) {
    wchar_t *wide_title = wide_from_utf8(title);
    SetConsoleTitleW(wide_title);
    free(wide_title);
    use_console(false, false);
    atexit(keep_console_open);
  }
}

/* The arguments that the C library hands over have lost the letters that its code page lacks. */
int
main(void)
{
  bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
  bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
  if (has_output)
    _setmode(_fileno(stdout), _O_BINARY);
  if ((!has_output || !has_errors) && AttachConsole(ATTACH_PARENT_PROCESS))
    use_console(has_output, has_errors);

  int argc;
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  char **argv = NEW_MANY(char *, argc + 1);
  for (int i = 0; i < argc; i++)
    argv[i] = wide_to_utf8(wide[i]);
  return exported_main(argc, argv);
}
