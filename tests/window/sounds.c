/* The sound designer and the piano roll. SDL writes what would be heard into a file. */
#include <math.h>

#include "engine/sound/mixer.h"
#include "engine/sound/song.h"
#include "tests/support/text.h"
#include "tests/window/desk-studio.h"

#define SONG(notes) \
  "MAKESOUND \"a\", \"" notes "\" !! wave(\"sine\") tempo(120) decay(0)\nMAKESONG \"s\", [\"a\"]\n"

enum { C4 = 60, E4 = 64, G4 = 67 };

static void
edit(const char *text, const char *command)
{
  g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
  g_setenv("SDL_DISKAUDIOFILE", desk_path(".heard"), TRUE);
  desk_open_text(text);
  desk_put_cursor_after(command);
  desk_press("F4");
}

/* Whether some twentieth of a second has been mostly of that frequency. */
static gboolean
was_heard(double frequency)
{
  enum { STRETCH = MIXER_RATE / 20 };
  g_autoptr(GMappedFile) file = g_mapped_file_new(desk_path(".heard"), FALSE, NULL);
  const Sample *samples = file ? (const Sample *)(void *)g_mapped_file_get_contents(file) : NULL;
  size_t count = file ? g_mapped_file_get_length(file) / sizeof *samples : 0;

  for (size_t start = 0; start + STRETCH <= count; start += STRETCH) {
    double along = 0, across = 0;
    for (size_t i = 0; i < STRETCH; i++) {
      along += samples[start + i].left * cos(2 * G_PI * frequency * (double)i / MIXER_RATE);
      across += samples[start + i].left * sin(2 * G_PI * frequency * (double)i / MIXER_RATE);
    }
    if (2 * hypot(along, across) / STRETCH > 0.25)
      return TRUE;
  }
  return FALSE;
}

static void
test_designer(void)
{
  static const char text[] = "MAKESOUND \"a\", 440 !! duration(30) decay(0) ' beep\n";
  edit(text, "MAKESOUND");
  desk_assert_all_named();
  desk_choose_in_list("Wave", "Sine");
  assert_holds(desk_text(), "decay(0) wave(\"sine\") ' beep");
  DESK_WAIT(was_heard(440));

  const char *before = desk_text();
  GtkWidget *slider = desk_find("Frequency");
  desk_drag(slider, gtk_widget_get_width(slider) * 0.6, 6, gtk_widget_get_width(slider) * 0.8, 6);
  double frequency = g_ascii_strtod(strchr(desk_text(), ',') + 1, NULL);
  g_assert_cmpfloat(frequency, >, 1500);
  DESK_WAIT(was_heard(frequency));
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, before);

  for (const char *const *button = (const char *[]){"Laser", "Mutate", "Randomize", NULL}; *button;
       button++) {
    before = desk_text();
    desk_click(*button);
    g_assert_cmpstr(desk_text(), !=, before);
    g_assert_cmpuint(sheen_session_get_program(desk_session())->diagnostics.list.count, ==, 0);
  }
}

static void
test_notes_by_mouse(void)
{
  edit(SONG("C:4 R:12"), "MAKESONG");
  desk_assert_all_named();
  desk_drag_note(0, E4, 0, E4);
  desk_drag_note(8, G4, 10, G4);
  g_assert_cmpstr(desk_text(), ==, SONG("C+E:4 R:4 G:3 R:5"));
  desk_drag_note(8, G4, 4, E4);
  desk_drag_note(1, C4, 1, C4);
  g_assert_cmpstr(desk_text(), ==, SONG("E:4 E:3 R:9"));
  desk_press("<Control>z");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, SONG("C+E:4 R:4 G:3 R:5"));
}

static void
test_notes_by_keyboard(void)
{
  edit(SONG("R:16"), "MAKESONG");
  desk_type("aDg");
  g_assert_cmpstr(desk_text(), ==, SONG("C:2 E+G:2 R:12"));
  desk_type("r");
  g_assert_cmpstr(desk_text(), ==, SONG("[C:2 E+G:2 R:12]*2"));
  desk_click("More");
  desk_click("Add Drums");
  assert_holds(desk_text(), "MAKESONG \"s\", [\"a\", \"drums\"]");
}

static void
test_shared_notes_are_cut_once(void)
{
#define SHARED(notes)  \
  "CONST n = \"" notes \
  "\"\nMAKESOUND \"a\", n\nMAKESOUND \"b\", n\nMAKESONG \"s\", [\"a\", \"b\", \"a\"]\n"
  edit(SHARED("C:16 D:16"), "MAKESONG");
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(desk_find("Bars")), 1);
  g_assert_cmpstr(desk_text(), ==, SHARED("C:16"));
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(desk_find("Bars")), 2);
  g_assert_cmpstr(desk_text(), ==, SHARED("C:16 | R:16"));
}

static void
test_a_drag_across_pieces_is_one_edit(void)
{
#define PIECES(first, second) SONG(first " \" + _\n    \"" second)
  edit(PIECES("R:8 C:4 R:4", "R:16"), "MAKESONG");
  desk_drag_note(8, C4, 20, C4);
  g_assert_cmpstr(desk_text(), ==, PIECES("R:16", "R:4 C:4 R:8"));
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, PIECES("R:8 C:4 R:4", "R:16"));
}

static void
test_the_scrollbar_reaches_the_end(void)
{
  edit(SONG("C:4 R:156"), "MAKESONG");
  gtk_adjustment_set_value(
      gtk_scrollbar_get_adjustment(GTK_SCROLLBAR(desk_find("Place in the Song"))), G_MAXINT);
  desk_drag_note(158, C4, 158, C4);
  g_assert_cmpstr(desk_text(), ==, SONG("C:4 R:154 C:2"));
}

static void
test_a_full_song_takes_no_track(void)
{
  g_autoptr(GString) text = g_string_new("MAKESOUND \"a\", \"C\"\nMAKESONG \"s\", [\"a\"");
  for (int i = 1; i < LIMIT_SONG_TRACKS; i++)
    g_string_append(text, ", \"a\"");
  edit(g_string_append(text, "]\n")->str, "MAKESONG");
  desk_click("More");
  g_assert_false(gtk_widget_is_sensitive(desk_find("Add Drums")));
}

static void
test_the_loop_follows_edits(void)
{
  edit(SONG("A4:4"), "MAKESONG");
  desk_type(" ");
  DESK_WAIT(was_heard(440));
  g_assert_false(was_heard(330));
  sheen_document_replace_all(sheen_session_get_document(desk_session()), SONG("E4:4"));
  DESK_WAIT(was_heard(330));
}

static void
test_listening_at_the_cursor(void)
{
  edit(SONG("A5:8"), "MAKESONG");
  desk_press("F4");
  desk_press("<Shift>F4");
  DESK_WAIT(was_heard(880));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/sounds/designer", test_designer);
  desk_add("/sounds/notes-by-mouse", test_notes_by_mouse);
  desk_add("/sounds/notes-by-keyboard", test_notes_by_keyboard);
  desk_add("/sounds/shared-notes", test_shared_notes_are_cut_once);
  desk_add("/sounds/a-drag-across-pieces", test_a_drag_across_pieces_is_one_edit);
  desk_add("/sounds/scrollbar", test_the_scrollbar_reaches_the_end);
  desk_add("/sounds/a-full-song", test_a_full_song_takes_no_track);
  desk_add("/sounds/the-loop-follows-edits", test_the_loop_follows_edits);
  desk_add("/sounds/listening-at-the-cursor", test_listening_at_the_cursor);
  return desk_run();
}
