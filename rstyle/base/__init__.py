"""Vectors, factors, tables, R's bracket, and R's functions on them."""

# mypy: implicit-reexport
from rstyle.base.adjusted_p_values import p_adjust, p_adjust_methods
from rstyle.base.attributes import (
    attributes,
    set_attr,
    set_class,
    set_storage_mode,
    structure,
    unclass,
)
from rstyle.base.binding import cbind, rbind, rbind_data_frame
from rstyle.base.by_group import ave, reorder, rowsum, unsplit
from rstyle.base.clock import Sys_sleep, Sys_time, proc_time, system_time
from rstyle.base.coercion import (
    as_array,
    as_character,
    as_integer,
    as_logical,
    as_matrix,
    as_numeric,
    as_table,
    as_vector,
    data_matrix,
)
from rstyle.base.combinations import combn, interaction
from rstyle.base.combine import append, c, unlist
from rstyle.base.comparison import compare, divide, xor
from rstyle.base.conditions import conditionMessage, stop, stopifnot, warning
from rstyle.base.control import case_of, invisible, match_arg, switch
from rstyle.base.correlation import cor, cov, var
from rstyle.base.cumulative import cummax, cummin, cumprod, cumsum, diff
from rstyle.base.dates import (
    Sys_Date,
    as_Date,
    as_POSIXct,
    difftime,
    months,
    strftime,
    strptime,
    units,
    weekdays,
)
from rstyle.base.decompositions import (
    chol,
    cov2cor,
    det,
    eigen,
    ginv,
    isSymmetric,
    mahalanobis,
    norm,
    svd,
    tcrossprod,
)
from rstyle.base.diagonals import col, diag, lower_tri, row, set_diag, toeplitz, upper_tri
from rstyle.base.distances import as_dist, cmdscale, dist, hamming_distance
from rstyle.base.distributions import (
    dbeta,
    dbinom,
    dchisq,
    dexp,
    dgamma,
    dlogis,
    dnorm,
    dpois,
    dt,
    dunif,
    pbeta,
    pbinom,
    pchisq,
    pexp,
    pf,
    pgamma,
    plogis,
    pnorm,
    ppois,
    pt,
    punif,
    qbeta,
    qbinom,
    qchisq,
    qexp,
    qf,
    qgamma,
    qlogis,
    qnorm,
    qpois,
    qt,
    qunif,
)
from rstyle.base.elementwise import (
    Inf,
    NaN,
    ceiling,
    exp,
    expm1,
    floor,
    log,
    log1p,
    log2,
    log10,
    pi,
    pmax,
    pmin,
    rabs,
    rround,
    sign,
    signif,
    sqrt,
    trunc,
    zapsmall,
)
from rstyle.base.encodings import Encoding, iconv, set_Encoding
from rstyle.base.equality import all_equal, identical
from rstyle.base.factorials import choose, factorial, lchoose, lfactorial, lgamma
from rstyle.base.factors import (
    as_factor,
    as_ordered,
    droplevels,
    factor,
    gl,
    levels,
    nlevels,
    ordered,
    relevel,
    set_levels,
)
from rstyle.base.frames import (
    as_data_frame,
    as_data_frame_matrix,
    as_data_frame_table,
    cbind_data_frame,
    data_frame,
    expand_grid,
    stack,
)
from rstyle.base.functionals import (
    Filter,
    Find,
    Map,
    Position,
    Reduce,
    Vectorize,
    do_call,
    lengths,
    vapply,
)
from rstyle.base.functions import Negate, identity, match_fun
from rstyle.base.groups import split, tapply
from rstyle.base.handlers import assertError, suppressMessages, suppressWarnings, try_, tryCatch
from rstyle.base.identifiers import make_names, make_unique
from rstyle.base.imputation import impute
from rstyle.base.interpolation import approxfun
from rstyle.base.intervals import bincode, cut, findInterval
from rstyle.base.kinds import (
    inherits,
    is_array,
    is_atomic,
    is_character,
    is_data_frame,
    is_double,
    is_factor,
    is_function,
    is_integer,
    is_list,
    is_logical,
    is_matrix,
    is_numeric,
    is_ordered,
    is_table,
    is_vector,
    isFALSE,
    isTRUE,
    mode,
    rclass,
    storage_mode,
    typeof,
)
from rstyle.base.lists import as_list, is_null, modifyList, rlist
from rstyle.base.mapping import apply, lapply, mapply, replicate, sapply, simplify2array
from rstyle.base.margins import aperm, colMeans, colSums, rowMeans, rowSums, scale, sweep
from rstyle.base.matches import gregexpr, regexpr, regmatches
from rstyle.base.matrices import array, arrayInd, crossprod, drop, matrix, outer, set_dim, solve, t
from rstyle.base.measuring import endsWith, nchar, nzchar, startsWith
from rstyle.base.missing import (
    anyNA,
    complete_cases,
    is_finite,
    is_infinite,
    is_na,
    is_nan,
    na_omit,
)
from rstyle.base.moments import fivenum, kurtosis, mad, skewness
from rstyle.base.naming import (
    attr,
    colnames,
    dimnames,
    names,
    rownames,
    set_colnames,
    set_dimnames,
    set_names,
    set_rownames,
    slot,
    slotNames,
    unname,
)
from rstyle.base.numerals import prettyNum, strtoi, type_convert
from rstyle.base.ordering import is_unsorted, order, rank, rev, sort, sort_list
from rstyle.base.ownership import as_r, copy_of
from rstyle.base.patterns import grep, grepl, gsub, strsplit, sub
from rstyle.base.polynomials import poly
from rstyle.base.promises import force, promise
from rstyle.base.runs import inverse_rle, rle
from rstyle.base.selection import ifelse, replace, which, which_max, which_min
from rstyle.base.sequences import (
    character,
    integer,
    logical,
    numeric,
    rep,
    rep_len,
    seq,
    seq_along,
    seq_len,
    vector,
)
from rstyle.base.sets import (
    anyDuplicated,
    duplicated,
    intersect,
    isin,
    match,
    setdiff,
    setequal,
    union,
    unique,
)
from rstyle.base.shape import NCOL, NROW, dim, head, length, ncol, nrow, tail
from rstyle.base.short_circuits import and_, as_condition, or_
from rstyle.base.statistics import IQR, mean, median, quantile, sd, weighted_mean
from rstyle.base.tables import addmargins, margin_table, prop_table, table, tabulate
from rstyle.base.tags import named
from rstyle.base.text import (
    LETTERS,
    chartr,
    dQuote,
    letters,
    month_abb,
    month_name,
    paste,
    paste0,
    sQuote,
    strrep,
    strtrim,
    substr,
    substring,
    tolower,
    toString,
    toupper,
    trimws,
)
from rstyle.base.totals import prod, rall, rany, rmax, rmin, rrange, rsum
from rstyle.base.trigonometry import acos, asin, atan, atan2, cos, cosh, sin, sinh, tan, tanh
from rstyle.values.arrays import NULL, Matrix, RArray, Table, Vector
from rstyle.values.factor import Factor
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.lists import List
from rstyle.values.scalars import NA, Integer, NA_character_, NA_integer_, NA_real_
