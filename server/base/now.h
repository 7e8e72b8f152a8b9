#include "common/now.h"
