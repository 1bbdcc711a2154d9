// Placing a tile, as Tiled does.
#include "scene/scene.h"

// Stretches the art and its tileset's offset, about the middle of the quad's box.
static void stretch(tbk_quad *quad, const tbk_tileset *tileset)
{
    tbk_box *box = &quad->box;
    double scale_x = box->width / quad->source.width, scale_y = box->height / quad->source.height;
    if (tileset->fill_mode == TBK_FILL_PRESERVE_ASPECT) {
        scale_x = scale_y = tbki_min(scale_x, scale_y);
        *box = tbki_box_grow(*box, (quad->source.width * scale_x - box->width) / 2,
                             (quad->source.height * scale_y - box->height) / 2);
    }
    box->x += tileset->offset_x * scale_x;
    box->y += tileset->offset_y * scale_y;
}

void tbki_quad_fit(tbk_quad *quad, const tbk_scene *scene, tbk_box frame)
{
    bool horizontal = quad->gid & TBK_FLIP_HORIZONTAL, vertical = quad->gid & TBK_FLIP_VERTICAL;
    bool diagonal = quad->gid & TBK_FLIP_DIAGONAL;
    quad->box = frame;
    quad->flip_x = horizontal;
    quad->flip_y = vertical;
    quad->rotation = 0;
    if (quad->image && quad->source.width > 0 && quad->source.height > 0) {
        stretch(quad, quad->tile.ref->tileset);
    }
    if (scene->grid.hexagonal) {
        quad->rotation = (diagonal ? 60 : 0) + (quad->gid & TBK_ROTATE_HEX_120 ? 120 : 0);
    } else if (diagonal) {
        quad->rotation = 90;
        quad->flip_x = vertical;
        quad->flip_y = !horizontal;
        // The turned tile keeps its bottom left corner.
        quad->box.x += (frame.height - frame.width) / 2;
        quad->box.y += (frame.height - frame.width) / 2;
    }
}

// From a rectangle of that size at 0, 0.
static tbk_transform placement(const tbk_quad *quad, double width, double height)
{
    tbk_box box = quad->box;
    tbk_transform upright = {.xx = (quad->flip_x ? -box.width : box.width) / width,
                             .yy = (quad->flip_y ? -box.height : box.height) / height,
                             .dx = box.x + (quad->flip_x ? box.width : 0),
                             .dy = box.y + (quad->flip_y ? box.height : 0)};
    if (quad->rotation == 0) {
        return upright;
    }
    return tbki_transform_then(upright, tbki_rotation(quad->rotation, tbki_box_center(box)));
}

tbk_transform tbk_quad_transform(const tbk_quad *quad)
{
    bool sized = quad->source.width > 0 && quad->source.height > 0;
    return placement(quad, sized ? quad->source.width : quad->box.width,
                     sized ? quad->source.height : quad->box.height);
}

void tbk_quad_corners(const tbk_quad *quad, tbk_point corners[4])
{
    tbk_transform transform = placement(quad, 1, 1);
    tbki_transform_corners(&transform, (tbk_box){0, 0, 1, 1}, corners);
}

tbk_box tbki_quad_bounds(const tbk_quad *quad)
{
    if (quad->rotation == 0) {
        return quad->box;
    }
    tbk_point corners[4];
    tbk_quad_corners(quad, corners);
    return tbki_box_around(corners, 4);
}
