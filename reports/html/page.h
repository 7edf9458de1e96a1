// What the sections of the page share. Strings that these functions take are HTML unless they say otherwise.
#pragma once

#include "reports/html/curves.h"
#include "reports/html/devices.h"
#include "reports/html/pictures.h"
#include "reports/index.h"

typedef struct Page {
    Arena *arena;
    const Report *report;
    PagePictures pictures;
    TargetPairs pairs;
    Curves sweeps, histories;
    Index pass_colors, attachment_colors;
    Text html;
} Page;

#define PUT(page, ...) text_add(&(page)->html, __VA_ARGS__)

// Each fills the slot of its name in assets/page.html.
void section_overview(Page *page);
void section_advice(Page *page);
void section_fastest_device(Page *page);
void section_validity(Page *page);
void section_winners(Page *page);
void section_techniques(Page *page);
void section_devices(Page *page);
void section_sweeps(Page *page);
void section_work(Page *page);
void section_tiles(Page *page);
void section_conformance(Page *page);
void section_failures(Page *page);
void section_history(Page *page);
void section_data(Page *page);

// Plain text as HTML.
const char *html_text(const Page *page, const char *text);
const char *html_target(const Page *page, size_t target); // with its marks
const char *html_setting(const Page *page, size_t setting);
// The technique's name, as a link to the case.
const char *html_technique(const Page *page, const Entry *entry);
// Whatever could make the entry's figures mislead.
const char *html_marks(const Page *page, const Entry *entry);
const char *html_status(const Page *page, Status status);
// Whole, with its thousands apart; "" for NAN.
const char *html_count(const Page *page, double count);
const char *html_megabytes(const Page *page, double bytes);
// "1.25× (1.20 to 1.30)"; "" if unknown.
const char *html_ratio(const Page *page, OverallRatio ratio);
// Says which of the two is faster.
const char *html_pair(const Page *page, const TargetPair *pair);
const char *plural(size_t count);

#define MODEL_MARK "<span class=mark>model</span>"
#define ANY SIZE_MAX

// The attribute by which filters find an element. It shows while some case with these properties does.
const char *html_key(const Page *page, size_t target, size_t setting, size_t variant);
const char *html_entry_key(const Page *page, const Entry *entry);
// Its value alone. An element may have several, with spaces between, and shows while any does.
const char *html_key_value(const Page *page, size_t target, size_t setting, size_t variant);
// Opens a <details> that, with scripts on, shows only while the page speaks of this target and setting.
void put_panel_start(Page *page, size_t target, size_t setting, const char *summary);

// One part of a stacked bar. Its name is plain text.
typedef struct BarPart {
    const char *name;
    double value;
    const char *label;
} BarPart;

// A bar in its parts' order, which fills its cell at `full`, and under it a key. `colors` numbers the names,
// so that each has one colour throughout the page.
void put_bar(Page *page, Index *colors, const BarPart *parts, size_t count, double full);

// A heading that starts with '>' is for numbers, and aligned right; one with '!' is for a column that the
// script fills. Cells and rows need no end tags.
void put_table_start(Page *page, const char *const *headings);
void put_table_end(Page *page);
void put_numbers(Page *page, const char *const *cells);
// A place for the script to draw a chart of this kind, about this subject.
void put_chart(Page *page, const char *kind, const char *subject, const char *caption);

// The command that checks the case again, as plain text; null if its run did not record one.
const char *entry_command(Arena *arena, const Entry *entry);
// Failures of every kind, and expected ones, have an article that explains them.
bool entry_has_article(const Entry *entry);
