// All of tilebake. A program that calls nothing from the second group links only `tilebake`.
#ifndef TILEBAKE_TILEBAKE_H
#define TILEBAKE_TILEBAKE_H

// The tilebake library
#include <tilebake/arrays.h>
#include <tilebake/camera.h>
#include <tilebake/collision.h>
#include <tilebake/csv.h>
#include <tilebake/depfile.h>
#include <tilebake/edit.h>
#include <tilebake/files.h>
#include <tilebake/ldtk.h>
#include <tilebake/map.h>
#include <tilebake/output.h>
#include <tilebake/problem.h>
#include <tilebake/project.h>
#include <tilebake/review.h>
#include <tilebake/scene.h>

// The tilebake-image library
#include <tilebake/atlas.h>
#include <tilebake/check.h>
#include <tilebake/convert.h>
#include <tilebake/dungeon.h>
#include <tilebake/eob.h>
#include <tilebake/image.h>
#include <tilebake/pack.h>
#include <tilebake/padded.h>
#include <tilebake/phaser.h>
#include <tilebake/render.h>
#include <tilebake/repair.h>
#include <tilebake/sheets.h>
#include <tilebake/westwood.h>

#endif
