# What the other folders need. libtorch is found by models/networks, the only code that uses it.
find_package(sentencepiece CONFIG REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(xgboost CONFIG REQUIRED)

find_library(SVM_LIBRARY svm REQUIRED)
find_path(SVM_FOLDER svm.h PATH_SUFFIXES libsvm REQUIRED)
add_library(svm::svm UNKNOWN IMPORTED)
set_target_properties(svm::svm PROPERTIES IMPORTED_LOCATION "${SVM_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${SVM_FOLDER}")
