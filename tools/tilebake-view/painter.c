#include "tilebake-view/painter.h"

#include "render/blend.h"

#include <math.h>

enum { LARGEST_TEXTURE = 8192, LARGEST_UNCLIPPED = 64 }; // texels
enum { LARGEST_SOFTWARE_PART = 240 };                    // pixels

bool fail_sdl(tbk_error *error, const char *action)
{
    return tbki_fail(error, TBK_ERROR_IO, TBKI_NOWHERE, "cannot %s: %s", action, SDL_GetError());
}

// Where to put a failure of this frame: nowhere, if there has been one.
static tbk_error *first_failure(painter *self)
{
    return self->failure.kind == TBK_ERROR_NONE ? &self->failure : NULL;
}

painter *painter_create(SDL_Window *window, tbk_error *error)
{
    painter *self = tbki_alloc(NULL, 1, sizeof *self);
    if (!self) {
        tbki_fail_memory(error);
        return NULL;
    }
    SDL_RendererInfo info;
    self->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!self->renderer || SDL_GetRendererInfo(self->renderer, &info) != 0) {
        fail_sdl(error, "draw in the window");
        painter_free(self);
        return NULL;
    }
    int limit = SDL_min(info.max_texture_width, info.max_texture_height); // 0 if there is none
    // A piece also holds a pixel of each neighbour, for the linear filter.
    self->piece_side = (limit > 0 && limit < LARGEST_TEXTURE ? limit : LARGEST_TEXTURE) - 2;
    self->software = info.flags & SDL_RENDERER_SOFTWARE;
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6 * BATCH_QUADS; i++) {
        self->indices[i] = i / 6 * 4 + triangles[i % 6];
    }
    return self;
}

void painter_free(painter *self)
{
    if (self && self->renderer) {
        SDL_DestroyRenderer(self->renderer);
    }
    tbki_free(NULL, self);
}

// For premultiplied colours. The modes that a GPU's blend stage cannot do are drawn as normal.
static SDL_BlendMode blend_mode_of(tbk_blend_mode mode)
{
    SDL_BlendFactor source = SDL_BLENDFACTOR_ONE, target = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    if (mode == TBK_BLEND_ADD) {
        target = SDL_BLENDFACTOR_ONE;
    } else if (mode == TBK_BLEND_MULTIPLY) {
        source = SDL_BLENDFACTOR_DST_COLOR;
    } else if (mode == TBK_BLEND_SCREEN || mode == TBK_BLEND_EXCLUSION) {
        source = mode == TBK_BLEND_SCREEN ? source : SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR;
        target = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    }
    return SDL_ComposeCustomBlendMode(source, target, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

static void flush(painter *self)
{
    if (self->quad_count == 0) {
        return;
    }
    SDL_BlendMode mode = self->software ? SDL_BLENDMODE_BLEND : blend_mode_of(self->blend_mode);
    if ((self->texture ? SDL_SetTextureBlendMode(self->texture, mode)
                       : SDL_SetRenderDrawBlendMode(self->renderer, mode)) != 0 ||
        SDL_RenderGeometry(self->renderer, self->texture, self->vertices, 4 * self->quad_count,
                           self->indices, 6 * self->quad_count) != 0) {
        fail_sdl(first_failure(self), "draw");
    }
    self->quad_count = 0;
}

void painter_begin(painter *self, double width, double height, double density, tbk_rgba background)
{
    self->width = width;
    self->height = height;
    self->density = density;
    self->failure.kind = TBK_ERROR_NONE;
    SDL_SetRenderDrawColor(self->renderer, background.r, background.g, background.b, background.a);
    SDL_RenderClear(self->renderer);
}

bool painter_end(painter *self, tbk_error *error)
{
    flush(self);
    return self->failure.kind == TBK_ERROR_NONE || tbki_fail_with(error, &self->failure);
}

static uint8_t over(uint8_t value, uint8_t alpha)
{
    return (uint8_t)(value < alpha ? (value * 255 + alpha / 2) / alpha : alpha ? 255 : 0);
}

tbk_image *painter_read(painter *self, const tbk_options *options, tbk_error *error)
{
    tbk_image *image =
        tbk_image_create(tbki_round(self->width * self->density),
                         tbki_round(self->height * self->density), NULL, options, error);
    if (image && SDL_RenderReadPixels(self->renderer, NULL, SDL_PIXELFORMAT_RGBA32, image->pixels,
                                      image->width * (int)sizeof(tbk_rgba)) != 0) {
        fail_sdl(error, "read the frame");
        tbk_image_free(image);
        return NULL;
    }
    for (size_t i = 0; image && i < (size_t)image->width * (size_t)image->height; i++) {
        tbk_rgba *at = &image->pixels[i];
        *at = (tbk_rgba){over(at->r, at->a), over(at->g, at->a), over(at->b, at->a), at->a};
    }
    return image;
}

static bool spans_a_pixel(double start, double length, double screen)
{
    const double slack = 1.0 / 128; // GPUs round positions to 1/256 of a pixel
    return start < screen && start + length > 0 &&
           tbki_round(start - slack) != tbki_round(start + length + slack);
}

bool painter_sees(const painter *self, tbk_box box)
{
    double density = self->density;
    return spans_a_pixel(box.x * density, box.width * density, self->width * density) &&
           spans_a_pixel(box.y * density, box.height * density, self->height * density);
}

static float to_pixels(const painter *self, double position)
{
    double pixels = tbki_clamp(position * self->density, -1e9, 1e9);
    return (float)(self->software ? ceil(pixels - 0.5) : pixels);
}

static void add_quad(painter *self, SDL_Texture *texture, const tbk_point corners[4],
                     const tbk_point texels[4], paint_style style)
{
    if (texture != self->texture || style.blend_mode != self->blend_mode ||
        self->quad_count == BATCH_QUADS) {
        flush(self);
        self->texture = texture;
        self->blend_mode = style.blend_mode;
    }
    tbk_rgba tint = style.tint;
    if (!self->software && tint.a < 255) {
        tbki_premultiply(&tint, 1);
    }
    SDL_Vertex *vertices = &self->vertices[4 * self->quad_count++];
    for (int i = 0; i < 4; i++) {
        vertices[i] = (SDL_Vertex){{to_pixels(self, corners[i].x), to_pixels(self, corners[i].y)},
                                   {tint.r, tint.g, tint.b, tint.a},
                                   {(float)texels[i].x, (float)texels[i].y}};
    }
}

// ---- Pictures

void picture_unload(picture *self)
{
    for (size_t i = 0; i < self->piece_count; i++) {
        if (self->pieces[i]) {
            SDL_DestroyTexture(self->pieces[i]);
        }
    }
    tbki_free(NULL, self->pieces);
    *self = (picture){self->image};
}

static SDL_Texture *upload(painter *self, const tbk_image *image, SDL_Rect area)
{
    tbk_image *copy = tbk_image_create(area.w, area.h, NULL, NULL, first_failure(self));
    if (!copy) {
        return NULL;
    }
    tbk_image_blit(copy, 0, 0, image, (tbk_rect){area.x, area.y, area.w, area.h}, 0);
    if (!self->software) {
        tbki_premultiply(copy->pixels, (size_t)area.w * (size_t)area.h);
    }
    SDL_Texture *texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, area.w, area.h);
    if (!texture ||
        SDL_SetTextureScaleMode(texture,
                                self->linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest) != 0 ||
        SDL_UpdateTexture(texture, NULL, copy->pixels, area.w * (int)sizeof(tbk_rgba)) != 0) {
        fail_sdl(first_failure(self), "make a texture");
    }
    tbk_image_free(copy);
    return texture;
}

static int pieces_along(const painter *self, int32_t length)
{
    return (length - 1) / self->piece_side + 1;
}

static bool make_room(painter *self, picture *from)
{
    // Changing a live texture's filter leaves SDL 2.26 mistaken about which one is bound.
    if (from->linear != self->linear) {
        picture_unload(from);
        from->linear = self->linear;
    }
    if (!from->pieces) {
        size_t count = (size_t)pieces_along(self, from->image->width) *
                       (size_t)pieces_along(self, from->image->height);
        from->pieces = tbki_alloc(NULL, count, sizeof *from->pieces);
        from->piece_count = from->pieces ? count : 0;
    }
    return from->pieces || tbki_fail_memory(first_failure(self));
}

// Given as triangles, a flipped rectangle loses a texel in SDL's software renderer, and a quarter
// turn is lost altogether. Returns false if the corners make no upright rectangle.
static bool copy_upright(painter *self, SDL_Texture *texture, SDL_Rect source,
                         const tbk_point corners[4], tbk_rgba tint)
{
    SDL_FPoint at[4];
    for (int i = 0; i < 4; i++) {
        at[i] = (SDL_FPoint){to_pixels(self, corners[i].x), to_pixels(self, corners[i].y)};
    }
    bool turned =
        at[0].x == at[1].x && at[1].y == at[2].y && at[2].x == at[3].x && at[3].y == at[0].y;
    bool level =
        at[0].y == at[1].y && at[1].x == at[2].x && at[2].y == at[3].y && at[3].x == at[0].x;
    if (!turned && !level) {
        return false;
    }
    float x = at[0].x, y = at[0].y, width = at[2].x - x, height = at[2].y - y;
    SDL_FRect box = {fminf(x, x + width), fminf(y, y + height), fabsf(width), fabsf(height)};
    SDL_FRect target = turned ? (SDL_FRect){box.x + box.w, box.y, box.h, box.w} : box;
    int flips = ((turned ? height : width) < 0 ? SDL_FLIP_HORIZONTAL : 0) |
                ((turned ? -width : height) < 0 ? SDL_FLIP_VERTICAL : 0);
    flush(self);
    if (box.w > 0 && box.h > 0 &&
        (SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) != 0 ||
         SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b) != 0 ||
         SDL_SetTextureAlphaMod(texture, tint.a) != 0 ||
         SDL_RenderCopyExF(self->renderer, texture, &source, &target, turned ? 90 : 0,
                           &(SDL_FPoint){0, 0}, (SDL_RendererFlip)flips) != 0)) {
        fail_sdl(first_failure(self), "draw");
    }
    return true;
}

// `part` lies within one piece, and `place` takes the picture's pixels to the screen.
static void paint_part(painter *self, picture *from, tbk_box part, const tbk_transform *place,
                       paint_style style)
{
    tbk_point corners[4], texels[4];
    tbki_transform_corners(place, part, corners);
    if (!painter_sees(self, tbki_box_around(corners, 4)) || !first_failure(self) ||
        !make_room(self, from)) {
        return;
    }
    int side = self->piece_side, column = (int)part.x / side, row = (int)part.y / side;
    SDL_Rect area = {SDL_max(column * side - 1, 0), SDL_max(row * side - 1, 0)};
    area.w = SDL_min(from->image->width - area.x, side + 2);
    area.h = SDL_min(from->image->height - area.y, side + 2);
    SDL_Texture **piece = &from->pieces[row * pieces_along(self, from->image->width) + column];
    if (!*piece) {
        *piece = upload(self, from->image, area);
    }
    SDL_Rect source = {(int)part.x - area.x, (int)part.y - area.y, (int)part.width,
                       (int)part.height};
    if (self->software && copy_upright(self, *piece, source, corners, style.tint)) {
        return;
    }
    // A sample that falls right between two texels would go either way, by rounding.
    double nudge = self->linear ? 0 : 1.0 / 256;
    tbki_box_corners(part, texels);
    for (int i = 0; i < 4; i++) {
        texels[i] = (tbk_point){tbki_min((texels[i].x - area.x + nudge) / area.w, 1),
                                tbki_min((texels[i].y - area.y + nudge) / area.h, 1)};
    }
    add_quad(self, *piece, corners, texels, style);
}

// SDL's software renderer drops a triangle, or crashes, if its area times a texel's position passes
// 31 bits. Returns the side, in texels, of the largest square that is safe to draw at once.
static int32_t longest_part(const painter *self, tbk_transform place)
{
    double scale = sqrt(fabs(place.xx * place.yy - place.xy * place.yx)) * self->density;
    bool is_level = place.xy == 0 && place.yx == 0; // and so not drawn as triangles
    bool is_limited =
        self->software && !is_level && scale * self->piece_side > LARGEST_SOFTWARE_PART;
    return is_limited ? SDL_max(tbki_floor(LARGEST_SOFTWARE_PART / scale), 1) : self->piece_side;
}

static int32_t part_length(const painter *self, int32_t start, int32_t end, int32_t longest)
{
    return SDL_min(SDL_min(self->piece_side - start % self->piece_side, longest), end - start);
}

// The pixels of a picture that are worth drawing. SDL's software renderer scales all that it is
// given before it clips, which takes gigabytes for a large picture.
static tbk_box useful_area(const painter *self, tbk_rect source, tbk_transform place)
{
    tbk_transform back;
    if (SDL_max(source.width, source.height) <= LARGEST_UNCLIPPED ||
        !tbki_transform_invert(place, &back)) {
        return (tbk_box){source.x, source.y, source.width, source.height};
    }
    tbk_point corners[4];
    tbki_transform_corners(&back, (tbk_box){0, 0, self->width, self->height}, corners);
    tbk_box seen = tbki_box_grow(tbki_box_around(corners, 4), 2, 2);
    double x = tbki_max(seen.x, source.x), y = tbki_max(seen.y, source.y);
    return (tbk_box){x, y, tbki_min(seen.x + seen.width, (double)source.x + source.width) - x,
                     tbki_min(seen.y + seen.height, (double)source.y + source.height) - y};
}

void paint_picture(painter *self, picture *from, tbk_rect source, tbk_transform place,
                   paint_style style)
{
    place = tbki_transform_then(tbki_translation(-(double)source.x, -(double)source.y), place);
    tbk_box area = useful_area(self, source, place);
    int32_t left = SDL_max(tbki_floor(area.x), 0), top = SDL_max(tbki_floor(area.y), 0);
    int32_t right = tbki_round(tbki_min(area.x + area.width, from->image->width));
    int32_t bottom = tbki_round(tbki_min(area.y + area.height, from->image->height));
    int32_t longest = longest_part(self, place);
    for (int32_t y = top, height; y < bottom; y += height) {
        height = part_length(self, y, bottom, longest);
        for (int32_t x = left, width; x < right; x += width) {
            width = part_length(self, x, right, longest);
            paint_part(self, from, (tbk_box){x, y, width, height}, &place, style);
        }
    }
}

// ---- Flat shapes

void paint_convex(painter *self, const tbk_point *points, size_t count, tbk_rgba color)
{
    static const tbk_point no_texels[4];
    for (size_t i = 1; i + 1 < count; i += 2) {
        tbk_point corners[] = {points[0], points[i], points[i + 1], points[(i + 2) % count]};
        if (painter_sees(self, tbki_box_around(corners, 4))) {
            add_quad(self, NULL, corners, no_texels, (paint_style){color});
        }
    }
}

void paint_box(painter *self, tbk_box box, tbk_rgba color)
{
    tbk_point corners[4];
    tbki_box_corners(box, corners);
    paint_convex(self, corners, 4, color);
}

void paint_line(painter *self, tbk_point from, tbk_point to, tbk_rgba color)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    if (length > 0) {
        double x = (from.y - to.y) / length / 2, y = (to.x - from.x) / length / 2;
        tbk_point corners[] = {{from.x - x, from.y - y},
                               {to.x - x, to.y - y},
                               {to.x + x, to.y + y},
                               {from.x + x, from.y + y}};
        paint_convex(self, corners, 4, color);
    }
}

void paint_loop(painter *self, const tbk_point *points, size_t count, tbk_rgba color)
{
    for (size_t i = 0; i < count; i++) {
        paint_line(self, points[i], points[(i + 1) % count], color);
    }
}

void paint_frame(painter *self, tbk_box box, tbk_rgba color)
{
    tbk_point corners[4];
    tbki_box_corners(box, corners);
    paint_loop(self, corners, 4, color);
}
