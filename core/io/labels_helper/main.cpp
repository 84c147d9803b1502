// isofront-dicom-labels: reads DICOM SEG and RTSTRUCT and describes SEG for Isofront, which starts it.

#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmjpls/djdecode.h>

#include "core/io/files/helper_process.h"
#include "core/io/labels_helper/dataset.h"

namespace isofront::dicom_labels {
namespace {

std::string answer(const std::string& request) {
  const std::string body = request.substr(1);
  if (request[0] == kDescribe) return describeSeg(Archive::unpack<SegPlan>(body));
  DcmRLEDecoderRegistration::registerCodecs();
  DJLSDecoderRegistration::registerCodecs();
  DcmFileFormat file;
  load(file, body);
  DcmDataset& dataset = *file.getDataset();
  Contents contents =
      textOf(&dataset, DCM_Modality) == "RTSTRUCT" ? readStructures(dataset) : readSeg(dataset);
  return Archive::pack(contents);
}

}  // namespace
}  // namespace isofront::dicom_labels

int main() {
  return isofront::serveRequests(isofront::dicom_labels::answer);
}
