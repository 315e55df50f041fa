// MPI, as far as Squall uses it. All communication here is collective, except send and receive.
#pragma once

#include <mpi.h>

#include <functional>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "base/errors.hpp"

namespace squall {

// Every rank throws a SharedError at once, so that they can all stop in good order.
class SharedError : public Error {
 public:
  explicit SharedError(const Error& error) : Error(error) {}
};

// MPI runs for as long as the session exists, unless it was running before.
class MpiSession {
 public:
  // A process that `is_alone` needs no other rank, whatever has started it.
  explicit MpiSession(bool is_alone = false);
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;
  ~MpiSession();

  // Ends every rank, for an error that the others do not know of.
  [[noreturn]] static void abort(ExitCode code);

  // Refuses a value of SQUALL_MPI_THREADS that the session could not obey.
  static void check_thread_setting();

  // A calling program may end MPI while it still holds a Case.
  static bool has_ended();

  static int ranks();
  static int thread_level();
  static bool allows_threads() { return thread_level() == MPI_THREAD_MULTIPLE; }
  static std::string library();

 private:
  int was_running_ = 0;
};

class Communicator {
 public:
  static constexpr int root = 0;

  // These are duplicates, so Squall's messages never mix with those of a program that calls it.
  static Communicator world() { return duplicate_of(MPI_COMM_WORLD); }
  static Communicator self() { return duplicate_of(MPI_COMM_SELF); }
  static Communicator from_fortran(int handle);
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator();

  // Returns a communicator of the same ranks, whose messages do not mix with this one's.
  Communicator duplicate() const { return duplicate_of(handle_); }
  Communicator on_this_node() const;

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool is_root() const { return rank_ == root; }
  MPI_Comm handle() const { return handle_; }

  // Runs work that makes no MPI call, or fails only after its last. If it fails anywhere, the error
  // of the lowest such rank is thrown everywhere.
  void collective_try(const std::function<void()>& work) const;

  void broadcast(std::string& text, int from = root) const;

  // Returns every rank's value, by rank.
  template <class T>
  std::vector<T> allgather(const T& value) const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> values(size_);
    MPI_Allgather(&value, sizeof(T), MPI_BYTE, values.data(), sizeof(T), MPI_BYTE, handle_);
    return values;
  }
  std::vector<std::string> allgather(const std::string& text) const;

  bool any(bool value) const;

  template <class T>
  T sum(const T& value) const {
    const std::vector<T> values = allgather(value);
    return std::accumulate(values.begin(), values.end(), T{});
  }

  // Returns every rank's values, one rank after another.
  template <class T>
  std::vector<T> allgatherv(std::span<const T> own) const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> values;
    gather_items(own.data(), own.size(), sizeof(T), [&](std::size_t count) {
      values.resize(count);
      return values.data();
    });
    return values;
  }

  // Joins the ranks' bytes on the root, which alone gives `counts` and `joined`. It sleeps while
  // it waits, so a background thread leaves its core to the solver.
  void gather_quietly(std::span<const std::byte> own, const std::vector<int>& counts,
                      std::byte* joined) const;

  // send and receive involve only a pair of ranks.
  template <class T>
  void send(const std::vector<T>& values, int to) const {
    static_assert(std::is_trivially_copyable_v<T>);
    send_items(values.data(), values.size(), sizeof(T), to);
  }

  template <class T>
  void receive(std::vector<T>& values, int from) const {
    receive_items(sizeof(T), from, [&](std::size_t count) {
      values.resize(count);
      return values.data();
    });
  }

 private:
  explicit Communicator(MPI_Comm handle);
  static Communicator duplicate_of(MPI_Comm handle);

  void gather_items(const void* items, std::size_t count, int item_bytes,
                    const std::function<void*(std::size_t)>& make_room) const;
  void send_items(const void* items, std::size_t count, int item_bytes, int to) const;
  void receive_items(int item_bytes, int from,
                     const std::function<void*(std::size_t)>& make_room) const;

  MPI_Comm handle_;
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace squall
