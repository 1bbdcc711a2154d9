// A box is swept against each edge of the solids, so slopes, lines and hollow shapes all stop it.
#include "scene/solids.h"

#include <math.h>

enum { MOST_SLIDES = 4, MOST_STEPS = 1 << 16, FARTHEST_RING = 256 };

// An overlap of less than this many pixels is only rounding, and counts as touching.
static const double SKIN = 1e-5;

typedef struct sweep {
    tbk_box box;
    tbk_point motion;
    bool overlaps;    // the box is in a solid already
    double bite;      // the part of the motion after which the first edge is through the skin
    double touch;     // and after which the box touches that edge
    tbk_point normal; // of that contact
} sweep;

// When a box and an edge overlap, as parts of the motion, going by the axes that were tried.
typedef struct meeting {
    double bite, touch, leave;
    tbk_point normal;
} meeting;

static double dot(tbk_point a, tbk_point b)
{
    return a.x * b.x + a.y * b.y;
}

static void try_axis(meeting *when, const sweep *self, const tbk_point ends[2], tbk_point axis,
                     double skin)
{
    double radius = (fabs(axis.x) * self->box.width + fabs(axis.y) * self->box.height) / 2;
    double middle = dot(tbki_box_center(self->box), axis), speed = dot(self->motion, axis);
    double sign = speed < 0 ? -1 : 1;
    double first = sign * (dot(ends[0], axis) - middle);
    double second = sign * (dot(ends[1], axis) - middle);
    double near = tbki_min(first, second) - radius, far = tbki_max(first, second) + radius;
    if (fabs(speed) < SKIN * SKIN) {
        when->leave = near + skin < 0 && far - skin > 0 ? when->leave : -INFINITY;
        return;
    }
    when->leave = tbki_min(when->leave, (far - skin) / fabs(speed));
    when->bite = tbki_max(when->bite, (near + skin) / fabs(speed));
    // In a tie the earlier axis stays, so the box slides along an edge whose very end it meets.
    if ((near - SKIN) / fabs(speed) > when->touch) {
        when->touch = near / fabs(speed);
        when->normal = axis;
    }
}

static void sweep_edge(sweep *self, const tbk_point ends[2])
{
    tbk_point along = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    double length = hypot(along.x, along.y);
    if (!isnormal(length)) {
        return;
    }
    meeting when = {.bite = -INFINITY, .touch = -INFINITY, .leave = INFINITY};
    try_axis(&when, self, ends, (tbk_point){along.y / length, -along.x / length}, SKIN);
    // An edge's ends have a thicker skin, so that a wall is met before the seams between its tiles.
    if (along.x != 0) {
        try_axis(&when, self, ends, (tbk_point){1, 0}, 2 * SKIN);
    }
    if (along.y != 0) {
        try_axis(&when, self, ends, (tbk_point){0, 1}, 2 * SKIN);
    }
    if (when.bite >= when.leave || when.leave <= 0) {
        return;
    }
    if (when.bite < 0) {
        self->overlaps = true;
    } else if (when.touch < 1 && when.bite < self->bite) {
        self->bite = when.bite;
        self->touch = tbki_max(when.touch, 0);
        self->normal = when.normal;
    }
}

static bool crosses_to_the_right(const tbk_point ends[2], tbk_point from)
{
    tbk_point a = ends[0], b = ends[1];
    return (a.y > from.y) != (b.y > from.y) &&
           from.x < a.x + (b.x - a.x) * (from.y - a.y) / (b.y - a.y);
}

static bool sweep_outline(void *user, const tbk_scene_layer *layer, const tbk_outline *outline)
{
    (void)layer;
    sweep *self = user;
    bool inside = false;
    tbk_point ends[2] = {tbk_outline_point(outline, outline->closed ? outline->count - 1 : 0)};
    for (size_t i = 0; i < outline->count; i++) {
        ends[1] = tbk_outline_point(outline, i);
        sweep_edge(self, ends);
        inside ^= crosses_to_the_right(ends, tbki_box_center(self->box));
        ends[0] = ends[1];
    }
    self->overlaps |= inside && outline->closed;
    return true;
}

static void sweep_border(sweep *self, tbk_box bounds)
{
    tbk_point corners[4];
    tbki_box_corners(bounds, corners);
    for (size_t i = 0; i < 4; i++) {
        sweep_edge(self, (tbk_point[]){corners[i], corners[(i + 1) % 4]});
    }
}

static bool sweep_map(sweep *self, const tbk_walker *walker, const tbk_solids *solids,
                      tbk_point motion, tbk_error *error)
{
    *self = (sweep){.box = walker->box, .motion = motion, .bite = INFINITY, .touch = 1};
    tbk_box bounds = solids->bounds;
    self->overlaps = !tbki_boxes_meet(walker->box, bounds);
    if (!walker->wraps) {
        sweep_border(self, bounds);
    }
    // A map that wraps has a copy of itself on every side.
    int reach = walker->wraps;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            self->box = tbki_box_moved(walker->box, x * bounds.width, y * bounds.height);
            tbk_box path = tbki_box_union(self->box, tbki_box_moved(self->box, motion.x, motion.y));
            if (tbki_boxes_meet(path, bounds) &&
                !tbk_solids_walk(solids, path, sweep_outline, self, error)) {
                return false;
            }
        }
    }
    return true;
}

static void wrap(tbk_walker *walker, tbk_box bounds)
{
    tbk_point center = tbk_walker_center(walker);
    if (walker->wraps && bounds.width > 0 && bounds.height > 0) {
        walker->box.x -= floor((center.x - bounds.x) / bounds.width) * bounds.width;
        walker->box.y -= floor((center.y - bounds.y) / bounds.height) * bounds.height;
    }
}

static bool slide(tbk_walker *walker, const tbk_solids *solids, tbk_point wish, tbk_error *error)
{
    tbk_point motion = wish;
    for (int i = 0; i < MOST_SLIDES && dot(motion, wish) > 0; i++) {
        sweep found;
        if (!sweep_map(&found, walker, solids, motion, error)) {
            return false;
        }
        walker->box = tbki_box_moved(walker->box, motion.x * found.touch, motion.y * found.touch);
        wrap(walker, solids->bounds);
        double into = dot(motion, found.normal), rest = 1 - found.touch;
        motion = (tbk_point){(motion.x - into * found.normal.x) * rest,
                             (motion.y - into * found.normal.y) * rest};
    }
    return true;
}

bool tbk_walker_move(tbk_walker *walker, const tbk_solids *solids, tbk_point motion,
                     tbk_error *error)
{
    // Steps of a cell keep each search small, and let the box round the end of a wall.
    const tbki_grid *grid = &solids->scene->grid;
    double steps = ceil(tbki_max(fabs(motion.x) / grid->width, fabs(motion.y) / grid->height));
    for (int i = 0; i < steps && i < MOST_STEPS; i++) {
        if (!slide(walker, solids, (tbk_point){motion.x / steps, motion.y / steps}, error)) {
            return false;
        }
    }
    return true;
}

static tbk_box centered_on(tbk_box box, tbk_point center)
{
    return (tbk_box){center.x - box.width / 2, center.y - box.height / 2, box.width, box.height};
}

tbk_point tbk_walker_center(const tbk_walker *walker)
{
    return tbki_box_center(walker->box);
}

tbk_walker tbk_walker_start(const tbk_solids *solids, tbk_point center)
{
    const tbk_scene *scene = solids->scene;
    double part = scene->map->orientation == TBK_ORTHOGONAL ? 0.75 : 0.375;
    tbk_box size = {0, 0, scene->grid.width * part, scene->grid.height * part};
    return (tbk_walker){.box = centered_on(size, center)};
}

static bool try_place(tbk_walker *walker, const tbk_solids *solids, tbk_box box, bool *placed,
                      tbk_error *error)
{
    sweep found;
    if (!sweep_map(&found, &(tbk_walker){box, walker->wraps}, solids, (tbk_point){0}, error)) {
        return false;
    }
    *placed = !found.overlaps;
    walker->box = *placed ? box : walker->box;
    return true;
}

// The cells that lie `ring` steps from `middle`, those straight above, below and beside it first.
static tbk_cell ring_cell(tbk_cell middle, int32_t ring, int32_t index)
{
    int32_t along = (index / 4 + 1) / 2 * (index / 4 % 2 ? 1 : -1);
    const tbk_cell sides[] = {{ring, along}, {-along, ring}, {-ring, -along}, {along, -ring}};
    return (tbk_cell){tbki_floor((double)middle.x + sides[index % 4].x),
                      tbki_floor((double)middle.y + sides[index % 4].y)};
}

bool tbk_walker_place(tbk_walker *walker, const tbk_solids *solids, tbk_error *error)
{
    const tbk_map *map = solids->scene->map;
    tbk_box bounds = solids->bounds;
    tbk_point from = tbk_walker_center(walker);
    tbk_cell middle = tbk_pixel_to_cell(
        map, (tbk_point){tbki_clamp(from.x, bounds.x, bounds.x + bounds.width - 1),
                         tbki_clamp(from.y, bounds.y, bounds.y + bounds.height - 1)});
    bool placed = false, ok = try_place(walker, solids, walker->box, &placed, error);
    for (int32_t ring = 0; ring <= FARTHEST_RING; ring++) {
        for (int32_t i = 0; ok && !placed && i < (ring ? 8 * ring : 1); i++) {
            tbk_point center = tbk_cell_to_pixel(map, ring_cell(middle, ring, i));
            ok = try_place(walker, solids, centered_on(walker->box, center), &placed, error);
        }
    }
    return ok &&
           (placed || tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(map->document->path),
                                "there is no free cell to stand on"));
}
