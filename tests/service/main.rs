//! The real binary, over real sockets and files.

// Some tests need Unix or Linux.
#![cfg_attr(not(target_os = "linux"), allow(unused_imports))]

mod assets;
mod caching;
mod classics;
mod commands;
mod comparing;
mod connections;
mod errors;
mod grading;
mod local_search;
mod logs;
mod manual;
mod negotiation;
mod notations;
mod openapi;
mod overload;
mod paging;
mod pictures;
mod positions;
mod proxies;
mod puzzles;
mod readers;
mod samples;
mod settings;
mod shards;
mod shell;
mod sizing;
mod solutions;
mod support;
mod text;
mod transcript;
mod verifying;
