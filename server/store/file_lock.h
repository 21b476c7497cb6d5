// A lock between processes, on a file or a folder. The system lets go of it if its holder dies.
#pragma once

#include <filesystem>

namespace dread {

class FileLock {
 public:
  // Makes the file if there is nothing there. Throws a StoreError if it cannot.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  void lock() const;
  bool try_lock() const;
  void unlock() const;

 private:
  int file_;
};

}  // namespace dread
