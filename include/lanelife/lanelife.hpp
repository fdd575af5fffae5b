// The whole core library. File formats are in <lanelife/io.hpp>.
#pragma once

#include <lanelife/batch.hpp>
#include <lanelife/board.hpp>
#include <lanelife/bounds.hpp>
#include <lanelife/bytes.hpp>
#include <lanelife/cell_set.hpp>
#include <lanelife/cycle.hpp>
#include <lanelife/edges.hpp>
#include <lanelife/edit.hpp>
#include <lanelife/engine.hpp>
#include <lanelife/error.hpp>
#include <lanelife/geometry.hpp>
#include <lanelife/history.hpp>
#include <lanelife/identify.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/live_cells.hpp>
#include <lanelife/memory.hpp>
#include <lanelife/neighbours.hpp>
#include <lanelife/parallel_for.hpp>
#include <lanelife/rule.hpp>
#include <lanelife/settle.hpp>
#include <lanelife/soup.hpp>
#include <lanelife/transform.hpp>
#include <lanelife/universe.hpp>
#include <lanelife/version.hpp>
