// The start-up lock lets one thread at a time start drivers and layers.
//
// Unlike a mutex, it lets its holder in again, since a driver may call the loader as it starts. It
// also passes to the next thread if the holder never returns: because the holder was cancelled,
// because a driver threw or jumped out, or because this process is a child that fork made midway.
#ifndef SWITCHYARD_LOADER_STEPS_START_LOCK_H_
#define SWITCHYARD_LOADER_STEPS_START_LOCK_H_

namespace switchyard {

class LockedWork {
 public:
  // Any thread may call this. A thread that waits for the lock leaves once the work is done.
  virtual bool IsDone() const { return false; }

  // `is_nested` says that this thread held the lock already, further up its stack.
  virtual void Run(bool /*is_nested*/) {}

 protected:
  ~LockedWork() = default;
};

// Runs the work while holding the lock, unless the work is done.
void RunWithStartLock(LockedWork& work);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_STEPS_START_LOCK_H_
