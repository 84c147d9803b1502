// Prints xraylib's mass attenuation coefficients as a C++ table. It runs when the build is configured, so that
// the programs need not load the 17 MB library.

#include <math.h>
#include <stdio.h>
#include <xraylib.h>

int main(void) {
  const char* materials[] = {"Air, Dry (near sea level)", "Water, Liquid",
                             "Bone, Cortical (ICRP)", "Al"};
  const int rows = 256;
  printf("// keV, then cm2/g of air, water, bone and aluminium.\n");
  printf("constexpr double kAttenuationTable[%d][5] = {\n", rows);
  for (int row = 0; row < rows; ++row) {
    const double energy = 10 * pow(79.9, row / (rows - 1.0));
    printf("{%.9g", energy);
    for (int material = 0; material < 4; ++material) {
      const double coefficient = CS_Total_CP(materials[material], energy, NULL);
      if (!(coefficient > 0)) return 1;
      printf(", %.9g", coefficient);
    }
    printf("},\n");
  }
  printf("};\n");
  return 0;
}
