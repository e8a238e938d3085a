#include "testing/bridge/poller.h"

#include <windows.h>

#include "testing/bridge/allocation.h"
#include "testing/bridge/lock.h"

namespace switchyard::bridge {
namespace {

struct Job {
  Attempt* attempt;
  void* data;
  Job* next = nullptr;
};

constinit SRWLOCK lock = SRWLOCK_INIT;
constinit bool has_thread = false;

// The jobs that the thread has not yet taken.
constinit Job* new_jobs = nullptr;
constinit Job** end_of_new_jobs = &new_jobs;

// Makes one attempt at each job, and removes the jobs that are done. Returns the list's last link.
Job** AttemptEach(Job** link) {
  while (Job* job = *link) {
    if (job->attempt(job->data)) {
      *link = job->next;
      Delete(job);
    } else {
      link = &job->next;
    }
  }
  return link;
}

DWORD WINAPI Poll(void* /*unused*/) {
  Job* jobs = nullptr;
  Job** end = &jobs;
  while (true) {
    {
      const ScopedLock locked(lock);
      *end = std::exchange(new_jobs, nullptr);
      end_of_new_jobs = &new_jobs;
      has_thread = jobs != nullptr;
      if (!has_thread) return 0;
    }
    end = AttemptEach(&jobs);
    Sleep(1);
  }
}

}  // namespace

bool PollUntilDone(Attempt* attempt, void* data) {
  const ScopedLock locked(lock);
  if (!has_thread) {
    HANDLE thread = CreateThread(nullptr, 0, Poll, nullptr, 0, nullptr);
    if (thread == nullptr) return false;
    CloseHandle(thread);
    has_thread = true;
  }
  Job* job = New(Job{attempt, data});
  if (job == nullptr) return false;
  *std::exchange(end_of_new_jobs, &job->next) = job;
  return true;
}

}  // namespace switchyard::bridge
