// The start-up lock lets one thread at a time start drivers and layers.
//
// The thread that holds the lock may take it again, because a driver may call the loader while the
// driver starts. Another thread can take the lock over if the holder never returns. That happens
// when the holder is cancelled, when a driver throws an exception or calls longjmp, and in a child
// process that was forked while the lock was held.
#ifndef SWITCHYARD_LOADER_STEPS_START_LOCK_H_
#define SWITCHYARD_LOADER_STEPS_START_LOCK_H_

namespace switchyard {

class LockedWork {
 public:
  // Any thread may call this. A thread that is waiting for the lock stops waiting when the work is
  // done.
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
