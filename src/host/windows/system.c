#include "host/system.h"

#include <math.h>
#include <stdlib.h>
#include <windows.h>

#include "host/windows/wide.h"

/* A virus scanner, or another copy of the game, may have a file open for a moment. */
enum { RENAME_TRIES = 20, RENAME_PAUSE_MILLISECONDS = 5 };

wchar_t *
wide_from_utf8(const char *text)
{
  int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  wchar_t *wide = NEW_MANY(wchar_t, count + 1);
  MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
  return wide;
}

char *
wide_to_utf8(const wchar_t *text)
{
  int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
  char *narrow = NEW_MANY(char, size + 1);
  WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
  return narrow;
}

static bool
refuse(Problem *problem)
{
  wchar_t words[256] = L"";
  FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                     FORMAT_MESSAGE_MAX_WIDTH_MASK,
                 NULL, GetLastError(), 0, words, COUNT_OF(words), NULL);
  char *cause = wide_to_utf8(words);
  problem_set(problem, "%s", cause);
  free(cause);
  return false;
}

FILE *
system_open(const char *path, const char *mode)
{
  wchar_t *wide_path = wide_from_utf8(path), *wide_mode = wide_from_utf8(mode);
  FILE *file = _wfopen(wide_path, wide_mode);
  free(wide_path);
  free(wide_mode);
  return file;
}

static uint64_t
join_halves(DWORD high, DWORD low)
{
  return (uint64_t)high << 32 | low;
}

bool
system_look_at(const char *path, FileFacts *facts)
{
  wchar_t *wide = wide_from_utf8(path);
  HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  free(wide);
  if (file == INVALID_HANDLE_VALUE)
    return false;
  BY_HANDLE_FILE_INFORMATION about = {0};
  bool is_on_disk = GetFileInformationByHandle(file, &about);
  CloseHandle(file);
  *facts = (FileFacts){
      is_on_disk && !(about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
      join_halves(about.nFileSizeHigh, about.nFileSizeLow), about.dwVolumeSerialNumber,
      join_halves(about.nFileIndexHigh, about.nFileIndexLow),
      join_halves(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime)};
  return true;
}

/* A failure here shows when the file is made. */
static void
make_parents(wchar_t *path)
{
  for (wchar_t *slash = path; (slash = wcspbrk(slash + 1, L"/\\"));) {
    *slash = L'\0';
    CreateDirectoryW(path, NULL);
    *slash = L'\\';
  }
}

bool
system_replace_file(const char *path, const Buffer *contents, Problem *problem)
{
  Buffer temporary = {0};
  buffer_format(&temporary, "%s.%lu", path, GetCurrentProcessId());
  wchar_t *wide = wide_from_utf8(temporary.data);
  make_parents(wide);
  HANDLE file = CreateFileW(wide, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
  DWORD written = 0;
  bool ok = (file != INVALID_HANDLE_VALUE &&
             WriteFile(file, contents->data, (DWORD)contents->size, &written, NULL) &&
             written == contents->size && FlushFileBuffers(file)) ||
            refuse(problem);
  if (file != INVALID_HANDLE_VALUE)
    CloseHandle(file);
  ok = ok && system_rename(temporary.data, path, problem);
  if (!ok)
    DeleteFileW(wide);
  free(wide);
  buffer_free(&temporary);
  return ok;
}

bool
system_rename(const char *from, const char *to, Problem *problem)
{
  wchar_t *wide_from = wide_from_utf8(from), *wide_to = wide_from_utf8(to);
  bool ok = false;
  for (int tries = 0; !ok && tries < RENAME_TRIES; tries++) {
    Sleep(tries ? RENAME_PAUSE_MILLISECONDS : 0);
    ok = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
         refuse(problem);
  }
  free(wide_from);
  free(wide_to);
  return ok;
}

char *
system_real_path(const char *path)
{
  wchar_t *wide = wide_from_utf8(path), *full = _wfullpath(NULL, wide, 0);
  char *real = full ? wide_to_utf8(full) : NULL;
  free(wide);
  free(full);
  return real;
}

void
system_add_data_folder(Buffer *path)
{
  const wchar_t *wide = _wgetenv(L"APPDATA");
  char *folder = wide_to_utf8(wide ? wide : L".");
  buffer_add_text(path, folder);
  free(folder);
}

double
system_seconds(void)
{
  LARGE_INTEGER count, frequency;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&frequency);
  return (double)count.QuadPart / (double)frequency.QuadPart;
}

void
system_sleep(double seconds)
{
  Sleep((DWORD)ceil(seconds * 1000));
}
