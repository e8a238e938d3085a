// Works out where the pixels of an image lie in memory.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_IMAGES_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_IMAGES_H_

#include "testing/fake_driver/memory.h"

namespace switchyard::fake {

bool SupportsImages(cl_context context);

// Where the image's own pixels lie. The rows of a one-dimensional array are its layers.
Place PlaceOf(const Memory& image);

// Where a box of an image of `type` lies in the host's memory. A pitch of zero stands for the
// smallest possible. False if a pitch is too small.
bool LocateOnHost(cl_mem_object_type type, const Box& box, Place& place);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_IMAGES_H_
