#include "tools/common/process.hpp"

#include <cwchar>

#include "system/files.hpp"
#include "system/windows/api.hpp"

namespace lanelife::process {
namespace {

std::wstring widened(const std::string& text) { return system::path_from(text).native(); }

/// A program gets one line, and splits it again. In that, backslashes escape only before a quote.
std::wstring command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += '"';
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\').append("\" ");
  }
  return widened(line);
}

/// Each entry ends with a NUL.
std::wstring environment_with(const std::map<std::string, std::string>& added) {
  std::wstring entries;
  wchar_t* const own = GetEnvironmentStringsW();
  for (const wchar_t* entry = own; *entry != 0; entry += std::wcslen(entry) + 1) {
    const std::wstring_view text = entry;
    const std::string name = std::filesystem::path(text.substr(0, text.find('='))).string();
    if (name != "LANELIFE_KERNEL" && !added.contains(name)) entries.append(text).push_back(0);
  }
  FreeEnvironmentStringsW(own);
  for (const auto& [name, value] : added) entries.append(widened(name + '=' + value)).push_back(0);
  return entries;
}

[[noreturn]] void throw_last_error(const std::string& what) {
  throw std::system_error(system::last_errno(), std::generic_category(), what);
}

system::Handle open_for_child(const std::filesystem::path& path, DWORD access, DWORD disposition) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  system::Handle file = system::open_handle(path.c_str(), access, disposition, &inherited);
  if (!file) throw_last_error(path.string());
  return file;
}

}  // namespace

int run_and_wait(std::vector<std::string> words, const RunOptions& options,
                 const StreamFiles& files) {
  const system::Handle in = open_for_child(files.in, GENERIC_READ, OPEN_EXISTING);
  const system::Handle out = open_for_child(files.out, GENERIC_WRITE, CREATE_ALWAYS);
  const system::Handle err = open_for_child(files.err, GENERIC_WRITE, CREATE_ALWAYS);
  STARTUPINFOW streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = in.get();
  streams.hStdOutput = out.get();
  streams.hStdError = err.get();

  std::wstring line = command_line(words);
  std::wstring environment = environment_with(options.environment);
  PROCESS_INFORMATION started;
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                     environment.data(), options.folder.empty() ? nullptr : options.folder.c_str(),
                     &streams, &started) == 0)
    throw_last_error("cannot run " + words.front());
  const system::Handle child(started.hProcess);
  const system::Handle thread(started.hThread);

  constexpr UINT killed = 128 + 9;
  const auto limit = static_cast<DWORD>(std::chrono::milliseconds(options.time_limit).count());
  if (WaitForSingleObject(child.get(), limit) == WAIT_TIMEOUT)
    TerminateProcess(child.get(), killed);
  WaitForSingleObject(child.get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(child.get(), &status);
  return static_cast<int>(status);
}

// The temporary folder that holds it is the user's own.
bool create_private_folder(const std::filesystem::path& path) { return create_directory(path); }

}  // namespace lanelife::process
