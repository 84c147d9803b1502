#include "core/io/labels/label_files.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/io/labels/label_table.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/labels/examples.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::test {
namespace {

LabelTable tableFrom(const std::string& text) {
  const ScratchFolder folder;
  writeSafely(folder / "table.txt", text);
  return readLabelTable(folder / "table.txt");
}

TEST_CASE("Labels written in each format lie on the same points when read back") {
  std::mt19937 random(GENERATE(range(0U, 10U)));
  const ScratchFolder folder;
  const Geometry grid = randomGrid(random, 36);
  LabelSet labels(grid);
  labels.put({LabelStyle::standard(3), randomVoxels(random, grid, 40)});
  labels.setStyle(LabelStyle::standard(std::array{4, 256, 70'000}[random() % 3]));
  labels.paint(labels.labels()[1].style.value, randomVoxels(random, grid, 40));
  for (const char* name : {"a.seg.nrrd", "a.nrrd", "a.nii.gz", "a.nii", "a.mha"}) {
    CAPTURE(name);
    CHECK(writeLabels(folder / name, labels).empty());
    const LoadedLabels loaded = readLabels(folder / name);
    CHECK(loaded.labels.geometry().sameGrid(grid, 1e-3));
    CHECK(loaded.labels == labels);
  }
}

TEST_CASE(".seg.nrrd keeps overlap and styles, a label map says what it lost, and other readers agree") {
  const ScratchFolder folder;
  LabelSet labels = overlappingLabels(awkwardGeometry());
  labels.setStyle({5, "a \\n \"b\" |", {1, 2, 3}, 0.25, false, true});
  CHECK(writeLabels(folder / "a.seg.nrrd", labels).empty());
  CHECK(readLabels(folder / "a.seg.nrrd").labels == labels);
  CHECK(peerSees(folder / "a.seg.nrrd", labels));
  CHECK_THAT(writeLabels(folder / "a.nii.gz", labels).at(0), mentions("flattened"));
  CHECK_FALSE(peerSees(folder / "a.nii.gz", labels));
  labels.put({labels.at(5).style, labels.at(5).voxels.subtracted(labels.at(2).voxels)});
  CHECK(peerSees(folder / "a.nii.gz", labels));
}

TEST_CASE("A cropped .seg.nrrd of an older Slicer is placed by position") {
  const ScratchFolder folder;
  const ImageSource image{.grid = awkwardGeometry()};
  const Region crop{{3, 4, 5}, {9, 9, 9}};
  const SparseMask first = boxVoxels(image.grid, crop);
  const SparseMask second = boxVoxels(image.grid, {{4, 4, 5}, {6, 6, 6}});
  writeChannels(
      folder / "a.seg.nrrd", {first.toMask(crop).image(), second.toMask(crop).image()},
      {.keys = {{"Segment0_Name", "bone"}, {"Segment1_Name", "marrow"}, {"Segment1_Color", "1 0.2 0"}}});
  const LoadedLabels loaded = readLabels(folder / "a.seg.nrrd", {&image});
  CHECK(loaded.warnings.empty());
  CHECK(loaded.labels.at(1).voxels == first);
  CHECK(loaded.labels.at(2) == Label{{2, "marrow", {255, 51, 0}}, second});
}

TEST_CASE("An image of fractions is no label map") {
  const ScratchFolder folder;
  writeImage(folder / "odds.nrrd",
             makeImage(awkwardGeometry(), PixelType::Float32, [](const Index&) { return 0.7; }));
  CHECK_THROWS_WITH(readLabels(folder / "odds.nrrd"), mentions("odds.nrrd") && mentions("whole numbers"));
}

TEST_CASE("Label tables read alike however they were saved") {
  const std::vector<std::string> rows = GENERATE(
      std::vector<std::string>{"# Labels", R"(0 0 0 0 0 0 0 "Clear")",
                               R"(  7 1 2 3 1.00 1 1   "côté gauche")", "2\t255\t0\t9\t0,2\t1\t0\t\"肝\""},
      std::vector<std::string>{"\"# Labels, from a spreadsheet\"\t\t", "7\t1\t2\t3\t1\t1\t1\tcôté gauche",
                               "2\t255\t0\t9\t0,2\t1\t0\t肝"},
      std::vector<std::string>{"0 Background 0 0 0 0", "7 côté_gauche 1 2 3 255", "# Next",
                               "2\t肝\t255\t0\t9\t51"});
  const LabelTable expected{{2, "肝", {255, 0, 9}, 0.2}, {7, "côté gauche", {1, 2, 3}}};
  for (const std::string start : {"", "\xEF\xBB\xBF", "\n \n"}) {
    for (const std::string between : {"\n", "\r\n", "\r", " \t\r\n\r\n"}) {
      std::string text = start + rows[0];
      for (std::size_t row = 1; row < rows.size(); ++row) text += between + rows[row];
      CAPTURE(text);
      CHECK(tableFrom(text) == expected);
      CHECK(tableFrom(text + between) == expected);
    }
  }
}

TEST_CASE("A label table in UTF-16 reads as in UTF-8, with either byte order") {
  const LabelTable expected{{7, "côté 肝 𝜑", {1, 2, 3}}};
  for (const int firstShift : {0, 8}) {
    std::string bytes;
    for (const char16_t unit : std::u16string(u"\uFEFF# Labels\r\n7\tcôté 肝 𝜑\t1\t2\t3\t255\r\n"))
      bytes += {static_cast<char>(unit >> firstShift), static_cast<char>(unit >> (8 - firstShift))};
    CHECK(tableFrom(bytes) == expected);
    CHECK_THROWS_WITH(tableFrom(bytes + "7"), mentions("Line 3") && mentions("damaged"));
    CHECK_THROWS_WITH(tableFrom(bytes.substr(2)), mentions("UTF-8"));
  }
}

TEST_CASE("A faulty label table is refused with its cause") {
  CHECK_THROWS_WITH(tableFrom("1 a 1 2 3 4\r\n2 b 1 2"), mentions("Line 2") && mentions("table.txt"));
  CHECK_THROWS_WITH(tableFrom("1 9 9 9 1 1 1 \"cut sh"), mentions("closing"));
  CHECK_THROWS_WITH(tableFrom("1 9 9 9 1 1 1"), mentions("A row must be"));
  CHECK_THROWS_WITH(tableFrom("1 a 1 2 300 4"), mentions("'300'"));
  CHECK_THROWS_WITH(tableFrom("1 a 1 2 3 4\n1 b 1 2 3 4"), mentions("twice"));
  CHECK_THROWS_WITH(tableFrom("#\r\n1 c\xF4te 1 2 3 4"), mentions("Line 2") && mentions("Windows-1252"));
  CHECK_THROWS_WITH(tableFrom(""), mentions("no rows"));
}

TEST_CASE("Label tables read back as written, or say which names changed") {
  const ScratchFolder folder;
  const LabelTable table = tableOf(overlappingLabels(awkwardGeometry()));
  for (const char* name : {"a.label", "a.ctbl"}) {
    CHECK(writeLabelTable(folder / name, table).empty());
    CHECK(readLabelTable(folder / name) == table);
    CHECK_THAT(writeLabelTable(folder / name, {{1, "a\"\n2 b 0 0 0 0"}}).at(0), mentions("cannot spell"));
    CHECK(readLabelTable(folder / name).size() == 1);
  }
  CHECK(split(fileBytes(folder / "a.label"), '\n').at(1) == "# ITK-SnAP Label Description File");
}

TEST_CASE("labels names a map from a table, and never replaces an input") {
  const ScratchFolder folder;
  LabelSet labels = overlappingLabels(awkwardGeometry());
  labels.remove(2);
  labels.remove(300);
  writeLabels(folder / "a.nii.gz", labels);
  writeLabelTable(folder / "a.label", tableOf(labels));
  const auto convert = [&](const std::string& option, const std::string& name) {
    return runCli({"labels", folder / "a.nii.gz", "--table", folder / "a.label", option, folder / name});
  };
  CHECK(convert("-o", "b.seg.nrrd").status == 0);
  CHECK(readLabels(folder / "b.seg.nrrd").labels == labels);
  CHECK(convert("--save-table", "b.ctbl").status == 0);
  CHECK(readLabelTable(folder / "b.ctbl") == tableOf(labels));
  CHECK_THAT(convert("-o", "b.mha").err, mentions("no names"));
  CHECK_THAT(convert("-o", "b.dcm").err, mentions("needs the DICOM series"));
  CHECK(convert("-o", "a.nii.gz").status == 2);
  CHECK(convert("--save-table", "a.label").status == 2);
}

void checkSegments(const LabelSet& labels, const nlohmann::json& expected) {
  const nlohmann::json& segments = expected["segments"];
  REQUIRE(labels.labels().size() == segments.size());
  double sum = 0;
  for (std::size_t number = 0; number < segments.size(); ++number) {
    const Label& label = labels.labels()[number];
    const double value = std::stod(segments[number]["LabelValue"].get<std::string>());
    CHECK(label.style.name == segments[number]["Name"].get<std::string>());
    const auto colour = split(segments[number]["Color"].get<std::string>(), ' ');
    for (int channel = 0; channel < 3; ++channel)
      CHECK(label.style.colour[channel] == Approx(255 * std::stod(colour[channel])).margin(0.01));
    sum += value * static_cast<double>(label.voxels.insideCount());
    for (const nlohmann::json& probe : expected["probes"]) {
      const double there = probe["value"].is_array()
                               ? probe["value"][std::stoi(segments[number]["Layer"].get<std::string>())]
                               : probe["value"];
      CHECK(label.voxels.inside(nearestVoxel(
                labels.geometry().toIndex({probe["lps"].get<std::array<double, 3>>()}))) == (there == value));
    }
  }
  CHECK(sum / static_cast<double>(labels.geometry().voxelCount()) / expected["components"].get<double>() ==
        Approx(expected["mean"].get<double>()));
}

TEST_CASE("Published segmentations and tables hold what is expected", "[data]") {
  const auto folder = dataFolder() / "formats";
  const auto listing = nlohmann::json::parse(fileBytes(folder / "expected.json"));
  int checked = 0;
  for (const nlohmann::json& item : listing["items"]) {
    const std::string path = item["path"];
    CAPTURE(path);
    if (path.ends_with(".seg.nrrd")) {
      checkSegments(readLabels(folder / path).labels, item["expected"]);
      ++checked;
    } else if (item.contains("labels")) {
      LabelTable expected;
      for (const nlohmann::json& row : item["labels"]) {
        if (row["value"] != 0)
          expected.push_back({row["value"], row["name"], row["rgb"], row["alpha"], row["visible"] == 1});
      }
      CHECK(readLabelTable(folder / path) == expected);
      ++checked;
    }
  }
  CHECK(checked >= 3);
}

TEST_CASE("Labels stored flipped against their DICOM series land on it", "[data]") {
  const auto folder = dataFolder() / "medical/abdomen_ct_dicom_512";
  const LoadedLabels expected = readLabels(folder / "labels_on_dicom_grid.nii.gz");
  REQUIRE_FALSE(readLabels(folder / "labels.nii.gz").labels == expected.labels);
  CHECK(readLabels(folder / "labels.nii.gz", {&expected.source}).labels.allVoxels() ==
        expected.labels.allVoxels());
}

}  // namespace
}  // namespace isofront::test
