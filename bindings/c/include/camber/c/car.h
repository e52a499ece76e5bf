#pragma once

// Cars, their settings, and the models that move them.

#include "camber/c/base.h"

typedef int32_t camber_model;
enum {
    CAMBER_MODEL_KINEMATIC,
    CAMBER_MODEL_BICYCLE,
    CAMBER_MODEL_ARCADE,
    CAMBER_MODEL_BRICK,
    CAMBER_MODEL_SHIP,
    CAMBER_MODEL_CLASSIC,
    CAMBER_MODEL_PLANAR,
    CAMBER_MODEL_RAYCAST,
    CAMBER_MODEL_FULL
};

/// Each list of names lasts as long as the library. This one is in the order of the constants.
CAMBER_API camber_status camber_model_names(const char* const** names, size_t* count);
/// In any letter case.
CAMBER_API camber_status camber_find_model(const char* name, camber_model* model);

// ---- Cars

typedef struct camber_car camber_car;

/// An ordinary road car.
CAMBER_API camber_status camber_car_create(camber_car** car);
/// Checks a car, and makes a new one with all that it left empty worked out.
CAMBER_API camber_status camber_car_complete(const camber_car* car, camber_car** completed);
/// How many axles the car lists. None means two ordinary ones.
CAMBER_API camber_status camber_car_axle_count(const camber_car* car, size_t* count);

// The rest of this section is there only in a library that is built with CAMBER_IO.
CAMBER_API camber_status camber_bundled_cars(const char* const** names, size_t* count);
CAMBER_API camber_status camber_car_bundled(const char* name, camber_car** car);
/// From the text of a car file, which need not end in a zero.
CAMBER_API camber_status camber_car_parse(const char* toml, size_t size, camber_car** car);
/// From a file; where there is none, the bundled car of that name.
CAMBER_API camber_status camber_car_load(const char* path, camber_car** car);
/// Lends text that reads back as the same car.
CAMBER_API camber_status camber_car_to_toml(const camber_car* car, const char** toml);

// ---- Settings, by the keys and in the units of a car file: "mass_kg", "axle[1].tires.friction"

typedef int32_t camber_field_kind;
enum {
    CAMBER_FIELD_NUMBER,    ///< A number, or one of the field's words.
    CAMBER_FIELD_WORD,      ///< One of the field's words.
    CAMBER_FIELD_FLAG,      ///< A flag.
    CAMBER_FIELD_STRENGTH,  ///< A number from 0 to 1, or a flag for one of the ends.
    CAMBER_FIELD_TEXT,      ///< Any text.
    CAMBER_FIELD_TRIPLE,    ///< Three numbers.
    CAMBER_FIELD_LIST,      ///< Any count of numbers.
    CAMBER_FIELD_CURVE      ///< Points.
};

typedef struct camber_field {
    double min, max;  ///< Of a number, of each entry of a list, or of a curve's y.
    camber_field_kind kind;
    uint32_t word_count;
    const char* const* words;
    const char* key;
    const char* unit;  ///< Empty for a ratio. For a curve: "x unit, y unit".
    const char* meaning;
} camber_field;

/// Every setting of a car. The table lasts as long as the library.
CAMBER_API camber_status camber_car_fields(const camber_field** fields, size_t* count);
/// Those of one axle. Prefix their keys with "axle[N]."; N counts from 0.
CAMBER_API camber_status camber_axle_fields(const camber_field** fields, size_t* count);

typedef int32_t camber_value_kind;
enum {
    CAMBER_VALUE_EMPTY,    ///< Left to be worked out.
    CAMBER_VALUE_NUMBER,   ///< In `number`.
    CAMBER_VALUE_FLAG,     ///< In `number`: 0 is false.
    CAMBER_VALUE_TEXT,     ///< In `text`.
    CAMBER_VALUE_NUMBERS,  ///< `count` of them, in `numbers`.
    CAMBER_VALUE_POINTS    ///< `count` of them, in `numbers` as x, y, x, y.
};

typedef struct camber_value {
    camber_value_kind kind;
    uint32_t count;
    double number;
    const char* text;
    const double* numbers;
} camber_value;

/// Lends the value's text or numbers.
CAMBER_API camber_status camber_car_get(const camber_car* car, const char* key, camber_value* value);
/// Checks the value's kind and range. Naming an axle that the car lacks adds axles up to it.
CAMBER_API camber_status camber_car_set(camber_car* car, const char* key, const camber_value* value);
CAMBER_API camber_status camber_car_set_number(camber_car* car, const char* key, double number);
CAMBER_API camber_status camber_car_set_text(camber_car* car, const char* key, const char* text);
