mod dice;
mod drawn;
mod random;
mod written;
