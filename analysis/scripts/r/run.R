# Runs a script as `Rscript SCRIPT` would. If it fails, leaves the file, the line and the message for eci-report.
local({
  script <- commandArgs(trailingOnly = TRUE)[[1]]
  runner <- gsub("~+~", " ", sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[[1]]), fixed = TRUE)

  # In any other locale a name would be printed as <U+00E9>, and sorted differently from one machine to the next.
  for (locale in c("C.UTF-8", "en_US.UTF-8")) {
    if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", locale))
  }
  Sys.setlocale("LC_COLLATE", "C")

  # The file and line of each call that the author wrote, outermost first.
  places <- function() {
    references <- Filter(Negate(is.null), lapply(sys.calls(), attr, "srcref"))
    all <- lapply(references, function(at) list(file = attr(at, "srcfile")$filename, line = at[[1]]))
    Filter(function(at) startsWith(normalizePath(at$file, "/", FALSE), normalizePath(dirname(script), "/")), all)
  }

  report <- function(condition) {
    said <- if (inherits(condition, "error")) conditionMessage(condition) else "Interrupted."
    unparsed <- regmatches(said, regexec("^([^\n]*\\.[Rr]):(\\d+):\\d+: ([^\n]*)", said))[[1]]
    place <- c(rev(places()), list(list("", "")))[[1]]
    writeLines(if (length(unparsed) > 0) unparsed[-1] else c(unlist(place), said), Sys.getenv("ECI_REPORT_FAILURE"))
    quit(status = 1)
  }

  withCallingHandlers(
    {
      if (nzchar(Sys.getenv("ECI_REPORT_INPUT"))) {
        helper <- new.env(parent = baseenv())
        helper$script_lines <- function() unlist(lapply(places(), function(at) if (at$file == script) at$line))
        sys.source(file.path(dirname(runner), "helper.R"), helper)
        assign("study", helper$study, globalenv())
        set.seed(helper$study$seed())
      }
      options(keep.source = TRUE, warn = 1)
      source(script, print.eval = TRUE)
    },
    error = report,
    interrupt = report
  )
  invisible()
})
