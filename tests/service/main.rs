//! The real binary, over real sockets and files.

mod caching;
mod classics;
mod commands;
mod connections;
mod errors;
mod logs;
mod manual;
mod negotiation;
mod openapi;
mod overload;
mod paging;
mod positions;
mod proxies;
mod readers;
mod settings;
mod shards;
mod solutions;
mod support;
mod transcript;
