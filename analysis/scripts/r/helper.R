# The helper for a study in R, which finds it as `study`. eci-report's docs/scripts.md describes it.
if (!requireNamespace("jsonlite", quietly = TRUE)) {
  stop('A study in R needs the package jsonlite: install.packages("jsonlite")')
}

input <- jsonlite::read_json(Sys.getenv("ECI_REPORT_INPUT"), simplifyVector = TRUE)

record <- function(...) {
  fields <- Filter(Negate(is.null), list(..., line = rev(script_lines())[1]))
  json <- jsonlite::toJSON(fields, auto_unbox = TRUE, digits = NA, na = "null", rownames = FALSE)
  cat(json, "\n", file = Sys.getenv("ECI_REPORT_OUTPUT"), append = TRUE, sep = "")
}

spell_infinity <- function(number) {
  if (is.infinite(number)) ifelse(number > 0, "Infinity", "-Infinity") else number
}

give_up <- function(reason) {
  record(kind = "unavailable", reason = reason)
  quit(status = 0)
}

needed <- function(among, key) {
  if (key %in% names(among)) return(among[[key]])
  for (prefix in names(input$unavailable)) {
    if (startsWith(paste0(key, "."), paste0(prefix, "."))) give_up(input$unavailable[[prefix]])
  }
  stop(sprintf('No study in its `needs` records "%s".', key))
}

# Without the names and dimensions that R leaves on a coefficient or a product of matrices.
plain_field <- function(given, what) {
  if (is.factor(given) || inherits(given, "Date")) given <- as.character(given)
  if (anyNA(given)) {
    found <- format(given[is.na(given)][[1]])
    stop(sprintf("%s is %s. Where the data cannot give it, call study$unavailable().", what, found))
  }
  if (is.character(given) && inherits(given, "AsIs")) return(given)
  if (is.numeric(given) && length(given) == 1) spell_infinity(as.vector(given)) else as.vector(given)
}

plain_column <- function(column, name, key) {
  if (!is.numeric(column)) return(column)
  if (any(is.nan(column))) {
    stop(sprintf('Column "%s" in row %d of "%s" is NaN. For a blank, write NA.', name, which(is.nan(column))[[1]], key))
  }
  if (length(dim(column)) == 1 || identical(ncol(column), 1L)) column <- as.vector(column)
  if (any(is.infinite(column))) lapply(column, spell_infinity) else column
}

study <- c(input[c("id", "cells", "settings", "replicates", "values", "tables", "facts", "origin")], list(
  # A seed of its own for each list of names. Python's helper gives the same.
  seed = function(...) {
    names <- vapply(list(...), function(name) paste0("\n", format(name, scientific = FALSE)), "")
    state <- input$seed
    for (byte in as.numeric(charToRaw(enc2utf8(paste(names, collapse = ""))))) {
      state <- ((state + byte) * 48271) %% 2147483647
    }
    as.integer(state)
  },
  slug = function(name) gsub("^-|-$", "", gsub("[^\\p{L}\\p{M}\\p{N}]+", "-", tolower(name), perl = TRUE)),
  value_of = function(key) {
    found <- needed(input$values, key)$value
    if (identical(found, "Infinity") || identical(found, "-Infinity")) as.numeric(found) else found
  },
  table_of = function(key) as.data.frame(needed(input$tables, key)),
  value = function(key, value, ...) {
    details <- list(...)
    details <- Map(plain_field, details, sprintf('The %s of "%s"', names(details), key))
    value <- plain_field(value, sprintf('The value "%s"', key))
    do.call(record, c(list(kind = "value", key = key, value = value), details))
  },
  table = function(key, rows, cell_level = FALSE) {
    rows <- as.data.frame(rows, check.names = FALSE)
    for (name in names(rows)) rows[[name]] <- plain_column(rows[[name]], name, key)
    record(kind = "table", key = key, rows = rows, cellLevel = cell_level)
  },
  unavailable = function(prefix, reason) record(kind = "unavailable", key = prefix, reason = reason),
  give_up = give_up,
  notice = function(text) record(kind = "notice", text = text)
))
