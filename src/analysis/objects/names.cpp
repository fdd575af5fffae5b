// How Life players speak of objects.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <utility>

#include <lanelife/identify.hpp>

namespace lanelife {
namespace {

constexpr auto common_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_178c", "eater 1"},
    {"xs7_3lo", "long snake"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs8_31248c", "very long snake"},
    {"xs9_31ego", "integral sign"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs9_25ako", "very long boat"},
    {"xs9_4aar", "hat"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs10_35ako", "very long ship"},
    {"xs10_178kk8", "beehive with tail"},
    {"xs10_69ar", "loop"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs11_g0s453z11", "elevener"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs12_raar", "table on table"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xs14_g88b96z123", "big S"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp2_31ago", "bipole"},
    {"xp2_rhewehr", "spark coil"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
});

}  // namespace

std::string_view common_name(std::string_view apgcode) {
  const auto found =
      std::ranges::find(common_names, apgcode, [](const auto& entry) { return entry.first; });
  return found == common_names.end() ? std::string_view() : found->second;
}

std::string describe_speed(const Periodic& object) {
  const auto distance = [](std::int64_t offset) {
    return static_cast<std::uint64_t>(std::abs(offset));
  };
  std::uint64_t far = std::max(distance(object.displacement.x), distance(object.displacement.y));
  std::uint64_t near = std::min(distance(object.displacement.x), distance(object.displacement.y));
  if (far == 0) return "";
  const std::uint64_t common = std::gcd(std::gcd(far, near), object.period);
  far /= common;
  near /= common;
  const std::string per_period =
      object.period == common ? "c" : "c/" + std::to_string(object.period / common);
  if (near != 0 && near != far)
    return "(" + std::to_string(far) + "," + std::to_string(near) + ")" + per_period;
  return (far == 1 ? "" : std::to_string(far)) + per_period +
         (near == 0 ? " orthogonal" : " diagonal");
}

}  // namespace lanelife
