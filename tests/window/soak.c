/* Random typing, sliders, runs, stops, tabs, edits of graphs, art and sound, and killed runners in
 * the real window, in rounds. After each round the text is put back. A warning from GTK ends it, as
 * does holding more at the end than at half time. `soak` runs this. */
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "tests/window/desk.h"
#include "ui/graph/canvas.h"
#include "ui/graph/card.h"
#include "ui/graph/port.h"
#include "ui/sound/roll.h"
#include "ui/studio/board.h"

enum { DEEDS_TO_A_ROUND = 25, HEAP_SLACK = 4 << 20, GL_SLACK = 4 };

static const char *const paths[] = {"main.bas", "fx.bas"};
static const char *const texts[] = {
    "INCLUDE \"fx.bas\"\nUSE NUMBER pace DEFAULT 2 FROM 0 TO 8\n"
    "LOADIMG \"hero.png\", \"hero\"\nENABLE SPRITE 0\nSHOW SPRITE 0\n"
    "SET SPRITE 0 !! image(\"hero\") y(100) scale(3) shader(\"ink\")\nSET LAYER 0 !! shader(\"waves\")\n"
    "MAKEIMAGE \"tiles\", [\"#..#\", \".##.\"] !! frames((2, 2))\n"
    "MAKEMAP \"cave\", [\"#.#\", \"###\"], \"tiles\", {\"#\": 0}\nSET LAYER 1 !! map(\"cave\")\n"
    "MAKESOUND \"zap\", 440\nMAKESOUND \"lead\", \"C E G R:13\"\nMAKESONG \"theme\", [\"lead\"]\n"
    "DO\n    CLS #203050\n    x = (x + pace) MOD 320\n    CIRCLE (x, 60), 20 !! color(#FFC040)\n"
    "    TEXT (8, 8), FRAME\n    SET SPRITE 0 !! x(320 - x)\n    IF KEYPRESSED(\"space\") THEN PRINT x\nLOOP\n",

    "SHADER \"waves\"\n    USE NUMBER size DEFAULT 2\n    USE NUMBER count DEFAULT 20\n    WHEN DRAWING\n"
    "        swing = SIN(UV.y * count + TIME * 3) * size\n        c = OWNTEXTURE(UV + PX(swing, 0))\n"
    "        SET COLOR = MIX(c, RGBA(0, 0.3, 0.6, c.a), 0.25)\n    END WHEN\nEND SHADER\n\n"
    "SHADER \"ink\"\n    USE COLOR tint DEFAULT #FF8000\n    WHEN DRAWING\n        d = LENGTH(UV - 0.5)\n"
    "        IF d < 0.4 THEN SET COLOR = IMAGE * tint\n    END WHEN\nEND SHADER\n",
};

typedef struct {
  gsize heap, resident, gl_objects, widgets;
} Holdings;

static GRand *chance;
static int seconds = 600, seed = 1;

static int
roll(int sides)
{
  return g_rand_int_range(chance, 0, sides);
}

#define ANY_OF(...) \
  (((const char *[]){__VA_ARGS__})[roll(G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))])

static void
collect(GtkWidget *widget, GType type, gboolean only_shown, GPtrArray *found)
{
  if (only_shown && !gtk_widget_get_mapped(widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    g_ptr_array_add(found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, only_shown, found);
}

/* One whose middle the pointer can reach, or NULL. */
static GtkWidget *
any_widget(GType type)
{
  GtkWidget *window = GTK_WIDGET(desk_window());
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  graphene_rect_t bounds;
  collect(window, type, TRUE, found);
  GtkWidget *widget = found->len ? found->pdata[roll((int)found->len)] : NULL;
  if (!widget || !gtk_widget_compute_bounds(widget, window, &bounds))
    return NULL;
  GtkWidget *picked = gtk_widget_pick(window, bounds.origin.x + bounds.size.width / 2,
                                      bounds.origin.y + bounds.size.height / 2, GTK_PICK_DEFAULT);
  return picked && (picked == widget || gtk_widget_is_ancestor(picked, widget)) ? widget : NULL;
}

static void
point_at(GtkWidget *widget)
{
  desk_move(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
}

static void
type_somewhere(void)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(sheen_session_get_document(desk_session()));
  GtkTextIter place;
  gtk_text_buffer_get_iter_at_offset(buffer, &place,
                                     roll(gtk_text_buffer_get_char_count(buffer) + 1));
  gboolean is_sensible = roll(2);
  while (is_sensible && !gtk_text_iter_is_end(&place) &&
         !g_unichar_isdigit(gtk_text_iter_get_char(&place)))
    gtk_text_iter_forward_char(&place);
  gtk_text_buffer_place_cursor(buffer, &place);
  gtk_widget_grab_focus(GTK_WIDGET(sheen_window_get_view(desk_window())));

  desk_type(is_sensible ? ANY_OF("1", "7", "2 * ", "1 + ", "PI / ")
                        : ANY_OF("(", "\"", "\n", "SI", "x = ", "END ", "' ", "FOR i", "."));
  desk_press("Escape");
  for (int undos = 0;
       undos < 6 && roll(12) && program_has_errors(sheen_session_get_program(desk_session()));
       undos++)
    desk_press("<Control>z");
}

static void
drag_slider(void)
{
  GtkWidget *scale = any_widget(GTK_TYPE_SCALE);
  if (scale)
    desk_drag(scale, roll(gtk_widget_get_width(scale) + 1), gtk_widget_get_height(scale) / 2.0,
              roll(gtk_widget_get_width(scale) + 1), gtk_widget_get_height(scale) / 2.0);
}

static GtkWidget *
find_popover(GtkWidget *canvas)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  collect(canvas, GTK_TYPE_POPOVER, TRUE, found);
  return found->len ? found->pdata[0] : NULL;
}

static void
use_graph(void)
{
  GtkWidget *canvas = any_widget(SHEEN_TYPE_GRAPH_CANVAS);
  GtkWidget *from =
      canvas ? any_widget(roll(3) ? SHEEN_TYPE_GRAPH_PORT : SHEEN_TYPE_GRAPH_CARD) : NULL;
  if (!canvas)
    desk_press("<Control>g");
  if (!from)
    return;
  point_at(from);
  desk_button(1, TRUE);
  if (roll(3))
    desk_move(canvas, roll(gtk_widget_get_width(canvas)), roll(gtk_widget_get_height(canvas)));
  GtkWidget *to = roll(2) ? any_widget(SHEEN_TYPE_GRAPH_PORT) : NULL;
  if (to)
    point_at(to);
  desk_button(1, FALSE);

  if (!find_popover(canvas))
    desk_press(ANY_OF("o", "Delete", "a", "r", "p", "f", "plus", "Left", "Tab", "e", "<Shift>o",
                      "<Shift>c", "Menu", "g", "i", "u", "v", "n", "<Control>a", "<Control>d"));
  if (find_popover(canvas) && !GTK_IS_POPOVER_MENU(find_popover(canvas)))
    desk_type(ANY_OF("sin\n", "mul\n", "2\n", "mix\n"));
  desk_press("Escape");
}

static void
use_editor(void)
{
  if (!desk_peek("Close the Editor") || roll(6) == 0) {
    const char *statement = ANY_OF("MAKEIMAGE", "MAKEMAP", "MAKESOUND", "MAKESONG");
    sheen_window_show_file(desk_window(), paths[0], (Position){1, 1});
    if (!strstr(desk_text(), statement))
      return;
    desk_put_cursor_after(statement);
    desk_press("F4");
  }
  GtkWidget *surface = any_widget(SHEEN_TYPE_BOARD);
  surface = surface ? surface : any_widget(SHEEN_TYPE_ROLL);
  if (!surface) {
    drag_slider();
    return;
  }
  int width = gtk_widget_get_width(surface), height = gtk_widget_get_height(surface);
  desk_drag(surface, roll(width), roll(height), roll(width), roll(height));
  desk_press(ANY_OF("b", "e", "g", "l", "r", "c", "m", "x", "o", "t", "space", "Return", "Delete",
                    "<Shift>h", "<Control>c", "<Control>v", "<Control>z"));
}

static void
kill_a_runner(void)
{
  g_autoptr(GArray) runners = desk_list_runners(getpid());
  if (runners->len > 0)
    kill(g_array_index(runners, pid_t, roll((int)runners->len)), SIGKILL);
}

static void
do_any_deed(void)
{
  int deed = roll(22);
  if (deed < 5)
    type_somewhere();
  else if (deed < 7)
    drag_slider();
  else if (deed < 11)
    use_graph();
  else if (deed < 16)
    use_editor();
  else if (deed < 17)
    kill_a_runner();
  else
    desk_press(ANY_OF("F5", "F5", "<Shift>F5", "<Shift>F5", "<Control>Tab", "<Control>Tab",
                      "<Control>g", "<Control>z"));
}

/* The history of undoing is meant to grow, so it is emptied too. */
static void
start_afresh(void)
{
  desk_press("Escape");
  sheen_session_stop(desk_session());
  sheen_window_show_file(desk_window(), paths[0], (Position){1, 1});
  if (desk_peek("Close the Editor"))
    desk_click("Close the Editor");
  g_action_group_change_action_state(G_ACTION_GROUP(desk_window()), "graph",
                                     g_variant_new_boolean(FALSE));
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    sheen_window_show_file(desk_window(), paths[i], (Position){1, 1});
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(sheen_session_get_document(desk_session()));
    gtk_text_buffer_begin_irreversible_action(buffer);
    gtk_text_buffer_set_text(buffer, texts[i], -1);
    gtk_text_buffer_end_irreversible_action(buffer);
  }
  sheen_session_restart_preview(desk_session());
  sheen_run_set_paused(sheen_session_get_preview(desk_session()), FALSE);
  desk_settle();
}

static Holdings
measure(void)
{
  g_autoptr(GPtrArray) widgets = g_ptr_array_new();
  g_autofree char *status = NULL;
  malloc_trim(0);
  struct mallinfo2 heap = mallinfo2();
  collect(GTK_WIDGET(desk_window()), GTK_TYPE_WIDGET, FALSE, widgets);
  g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
  return (Holdings){heap.uordblks + heap.hblkhd,
                    g_ascii_strtoull(strstr(status, "VmRSS:") + 6, NULL, 10) << 10,
                    desk_status()->gl_programs + desk_status()->gl_textures, widgets->len};
}

/* The renderer keeps a bounded number of compiled shaders, of very different sizes. Filling that
 * cache with the same ones makes two measurements comparable. */
static void
fill_shader_cache(void)
{
  static const char *const functions[] = {"SIN", "COS", "ABS", "FRACT"};
  enum { EDITS_THAT_ADD_NONE = 8 }; /* one may only have found the runner busy */
  for (int shape = 0, kept = 0, level = 0; level < EDITS_THAT_ADD_NONE; shape++) {
    g_autoptr(GString) text = g_string_new(texts[1]);
    g_autofree char *waves =
        g_strdup_printf("%s(%s(%s(%s(TIME))))", functions[shape % 4], functions[shape / 4 % 4],
                        functions[shape / 16 % 4], functions[shape / 64 % 4]);
    g_string_replace(text, "TIME", waves, 1);
    sheen_document_replace_all(sheen_session_get_document(desk_session()), text->str);
    desk_settle();
    level = (int)desk_status()->gl_programs == kept ? level + 1 : 0;
    kept = (int)desk_status()->gl_programs;
  }
}

static Holdings
soak_a_quarter(guint number)
{
  guint deeds = 0;
  for (gint64 end = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC / 4;
       g_get_monotonic_time() < end; deeds += DEEDS_TO_A_ROUND) {
    for (int i = 0; i < DEEDS_TO_A_ROUND; i++)
      do_any_deed();
    start_afresh();
  }
  fill_shader_cache();
  start_afresh();
  desk_forget_strings();
  Holdings holdings = measure();
  g_test_message(
      "quarter %u, %u deeds: heap %.1f MiB, resident %.1f MiB, %zu GL objects, %zu widgets", number,
      deeds, (double)holdings.heap / (1 << 20), (double)holdings.resident / (1 << 20),
      holdings.gl_objects, holdings.widgets);
  return holdings;
}

static void
soak(void)
{
  Holdings after[4];
  chance = g_rand_new_with_seed(seed);
  desk_write_image("hero.png", 16, 16, 0x40C080);
  desk_write(paths[1], texts[1]);
  desk_open_text(texts[0]);
  start_afresh();
  for (guint quarter = 0; quarter < G_N_ELEMENTS(after); quarter++)
    after[quarter] = soak_a_quarter(quarter + 1);
  g_rand_free(chance);

  g_assert_cmpuint(after[3].heap, <=, after[1].heap + HEAP_SLACK);
  g_assert_cmpuint(after[3].gl_objects, <=, after[1].gl_objects + GL_SLACK);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  seconds = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : seconds;
  seed = argc > 2 ? (int)g_ascii_strtoll(argv[2], NULL, 10) : seed;
  desk_add("/soak", soak);
  return desk_run();
}
