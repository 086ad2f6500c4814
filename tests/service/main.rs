//! The real binary, over real sockets and files.

mod caching;
mod classics;
mod connections;
mod errors;
mod manual;
mod openapi;
mod overload;
mod paging;
mod positions;
mod settings;
mod shards;
mod solutions;
mod support;
mod transcript;
