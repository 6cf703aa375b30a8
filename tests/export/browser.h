/* Headless Chromium, driven through its DevTools pipe. Its input is as real as a person's: it goes
 * through the browser, and pages see it as trusted. It can reach no network. */
#pragma once

#include "tests/export/workshop.h"

typedef struct Browser Browser;

/* NULL if there is no chromium on the PATH. `profile` is a folder for its storage. */
Browser *browser_new(const char *profile);
void browser_free(Browser *browser);

/* `query` is such as "?frames=3", or "". Returns once the game runs, has ended or has failed. */
void browser_open(Browser *browser, const char *path, const char *query, int width, int height);

/* Likewise for a program, which is exported as out.html. */
void browser_open_program(Browser *browser, const char *text, const char *query, int width,
                          int height);

/* A test program's main(). All its tests share `*browser`, which is slow to start, and they are
 * skipped if there is none or no web player. */
int browser_run_tests(int argc, char **argv, Browser **browser, void (*add_tests)(void));

/* Calls a DevTools method. `parameters` is JSON, in which ' stands for ". */
G_GNUC_PRINTF(3, 4)
void browser_call(Browser *browser, const char *method, const char *parameters, ...);

/* The value of a JavaScript expression, as text that lasts until the next call. */
const char *browser_evaluate(Browser *browser, const char *expression);

/* Returns once the expression is true. */
void browser_await(Browser *browser, const char *condition);

/* All that the page has logged, once that holds `text`. */
const char *browser_await_console(Browser *browser, const char *text);

/* As in a KeyboardEvent: "KeyW" and "z". */
void browser_key(Browser *browser, bool is_down, const char *code, const char *key);

Picture *browser_screenshot(Browser *browser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Browser, browser_free)
